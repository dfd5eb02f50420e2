import { generateKeyPairSync } from "node:crypto";
import {
  allowAll,
  createRuntime,
  ed25519Authenticator,
  inspect,
  inspectCall,
  memoryStore,
  openTrajectory,
  signApproval,
  submitApproval,
} from "@onceward/core";
import { inOrder, startProvider } from "./provider.ts";

/** A run in memory, a provider that gives these replies in order, and two approvers, "lead" and "finance". */
export async function scriptedRun(replies, { policy = allowAll, store = memoryStore() } = {}) {
  const keys = { lead: generateKeyPairSync("ed25519"), finance: generateKeyPairSync("ed25519") };
  const pems = Object.entries(keys).map(([actor, { publicKey }]) => [
    actor,
    publicKey.export({ type: "spki", format: "pem" }),
  ]);
  const runtime = createRuntime({
    store,
    policy,
    settleMs: 0,
    authenticator: ed25519Authenticator(Object.fromEntries(pems)),
  });
  const trajectory = openTrajectory(runtime, "job");
  return {
    ...(await startProvider(inOrder(replies))),
    runtime,
    trajectory,
    statuses: async () => (await inspect(trajectory)).receipts.map(({ status }) => status),
    async sign(toolCallId, { actor = "lead", ...more } = {}) {
      const { request } = await inspectCall(trajectory, toolCallId);
      const { privateKey } = keys[actor];
      await submitApproval(
        trajectory,
        await signApproval(request, { decision: "approve", actor, privateKey, ...more }),
      );
    },
  };
}
