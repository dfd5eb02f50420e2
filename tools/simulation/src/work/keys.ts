import { generateKeyPairSync } from "node:crypto";

export const APPROVER = "finance-lead";

// Not seeded: no choice in a simulation depends on the bytes of a signature.
export const APPROVER_KEYS = generateKeyPairSync("ed25519");
export const FORGER_KEYS = generateKeyPairSync("ed25519");
