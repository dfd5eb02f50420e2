import { generateKeyPairSync } from "node:crypto";
import { ed25519Authenticator, policy, signApproval } from "../../src/index.ts";

export const KEYS = { "finance-lead": generateKeyPairSync("ed25519"), "on-call": generateKeyPairSync("ed25519") };

export const authenticator = ed25519Authenticator({
  "finance-lead": KEYS["finance-lead"].publicKey,
  "on-call": KEYS["on-call"].publicKey,
});

export const sign = (request, { actor = "finance-lead", ...options } = {}) =>
  signApproval(request, { decision: "approve", actor, privateKey: KEYS[actor]?.privateKey, ...options });

/** A policy that gives this answer, or this rule's. */
export const ruling = (rule) => policy("shop.refunds", "1.0.0", typeof rule === "function" ? rule : () => rule);
