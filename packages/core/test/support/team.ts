import { generateKeyPairSync } from "node:crypto";
import { exportRun, verifyExport } from "../../src/audit.ts";
import { ed25519Authenticator, inspectCall, signApproval, submitApproval } from "../../src/index.ts";
import { KEYS, ruling } from "./approvers.ts";
import { createWorld } from "./world.ts";

const SHOP = generateKeyPairSync("ed25519");
export const AS_SHOP = { issuer: "shop", privateKey: SHOP.privateKey };
export const authenticator = ed25519Authenticator(
  { "on-call": KEYS["on-call"].publicKey },
  { issuers: { shop: SHOP.publicKey } },
);

/** A world whose policy the test can change, and whose approvers the shop vouches for. */
export function teamWorld(verdict) {
  const rules = { verdict };
  const policy = ruling((request) => (typeof rules.verdict === "function" ? rules.verdict(request) : rules.verdict));
  const world = createWorld({ policy, authenticator });
  const agent = world.worker();

  async function signAs(actor, options = {}, toolCallId = "c1") {
    const { request } = await inspectCall(agent.run, toolCallId);
    return signApproval(request, { decision: "approve", actor, ...AS_SHOP, ...options });
  }

  async function exported() {
    const lines = [];
    for await (const line of exportRun(agent.run)) lines.push(line);
    return lines;
  }

  return {
    ...world,
    ...agent,
    rules,
    signAs,
    exported,
    answer: async (...given) => submitApproval(agent.run, await signAs(...given)),
    verify: async () => verifyExport(await exported(), { authenticator }),
  };
}
