// A worker on SQLite, from the built package. With `dies`, it is killed between a delivery and the record of it.
import { appendFileSync } from "node:fs";
import { createRuntime, defineTool, ed25519Authenticator, policy } from "@onceward/core";
import { sqliteStore } from "@onceward/store-sqlite";
import { watch, webhook } from "../../dist/index.js";

const { path, publicKey, url, secret, dies, claimMs, timeoutMs } = JSON.parse(process.argv[2]);
const store = sqliteStore({ path });
const runtime = createRuntime({
  store,
  policy: policy("shop", "1.0.0", () => ({ decision: "require-approval", approvers: ["lead"] })),
  authenticator: ed25519Authenticator({ lead: publicKey }),
  leaseMs: 120_000,
  notices: true,
});
const refund = defineTool({
  name: "refund",
  effect: "NON_IDEMPOTENT_WRITE",
  execute: ({ order }) => appendFileSync(`${path}.effects`, `${order}\n`),
});
const sender = webhook({ url, secret, timeoutMs });
const fatal = { ...sender, send: (...all) => sender.send(...all).then(() => process.kill(process.pid, "SIGKILL")) };
const stop = new AbortController();
process.once("SIGTERM", () => stop.abort());

console.log("ready");
await watch(runtime, {
  tools: [refund],
  notify: [dies ? fatal : sender],
  signal: stop.signal,
  intervalMs: 200,
  claimMs,
});
await store.close();
