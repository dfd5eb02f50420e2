// These keys guard nothing, so they come from plain words. Released fixtures depend on them.
import { createHash, createPrivateKey, createPublicKey } from "node:crypto";
import { ed25519Authenticator } from "@onceward/core";

const ED25519_PKCS8_HEADER = Buffer.from("302e020100300506032b657004220420", "hex");
const bytesFrom = (words: string) => createHash("sha256").update(words).digest();
const privateKeyFrom = (words: string) =>
  createPrivateKey({ key: Buffer.concat([ED25519_PKCS8_HEADER, bytesFrom(words)]), format: "der", type: "pkcs8" });

export const FINANCE_LEAD = privateKeyFrom("fixture approver");
/** An issuer, which signs for the people whom it has signed in. */
export const PORTAL = privateKeyFrom("fixture issuer");
export const ENCRYPTION_KEYS = [{ id: "fixture", key: bytesFrom("fixture encryption") }];

export const authenticator = ed25519Authenticator(
  { "finance-lead": createPublicKey(FINANCE_LEAD) },
  { issuers: { portal: createPublicKey(PORTAL) } },
);
