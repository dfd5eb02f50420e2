import { createPrivateKey, createPublicKey } from "node:crypto";

export const APPROVER = "finance-lead";

const PKCS8_ED25519_HEADER = Buffer.from("302e020100300506032b657004220420", "hex");

/** The same name always gives the same keys, so that a seed always writes the same signatures. */
export function keysOf(name: string) {
  const key = Buffer.concat([PKCS8_ED25519_HEADER, Buffer.from(name.padEnd(32))]);
  const privateKey = createPrivateKey({ key, format: "der", type: "pkcs8" });
  return { privateKey, publicKey: createPublicKey(privateKey) };
}

export const APPROVER_KEYS = keysOf(APPROVER);
export const ISSUER_KEYS = keysOf("shop");
export const FORGER_KEYS = keysOf("forger");
