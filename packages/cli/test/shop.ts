import { generateKeyPairSync } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { callTool, createRuntime, defineTool, ed25519Authenticator, openTrajectory, policy } from "@onceward/core";
import { sqliteStore } from "@onceward/store-sqlite";

const refunds = policy("shop.refunds", "1.0.0", ({ tool, args }) => {
  if (tool === "goodwill_credit") {
    const budgets = [{ name: `goodwill/${args.customer}`, amount: args.cents, limit: 5_000, windowMs: 86_400_000 }];
    return { decision: "allow", budgets, overBudget: "require-approval", approvers: ["finance-lead"] };
  }
  if (args.cents > 500_000) {
    const approvers = [["finance-lead"], [{ group: "finance" }]];
    return { decision: "require-approval", approvers, editable: ["cents", "memo"], reason: "Over the limit of $5,000" };
  }
  return args.cents > 10_000
    ? { decision: "require-approval", approvers: ["finance-lead"], reason: "Over the limit of $100" }
    : "allow";
});

export function writeKeys(folder, actor) {
  const { privateKey, publicKey } = generateKeyPairSync("ed25519");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${actor}.key`), privateKey.export({ type: "pkcs8", format: "pem" }));
  writeFileSync(join(folder, `${actor}.pub`), publicKey.export({ type: "spki", format: "pem" }));
  return { privateKey, publicKey, file: join(folder, `${actor}.key`), pub: join(folder, `${actor}.pub`) };
}

let shops = 0;

/** An agent's side of a new SQLite store. Its clock can be set back, to write a history that took a while. */
export function openShop(scratch, { wrap = (store) => store, ...options } = {}) {
  const folder = join(scratch, `shop-${++shops}`);
  const path = join(folder, "agent.db");
  const lead = writeKeys(folder, "finance-lead");
  const issuer = writeKeys(join(folder, "issuers"), "shop-admin");
  const store = wrap(sqliteStore({ path }));
  const clock = { at: undefined };
  const effects = [];
  const newRuntime = (own?) =>
    createRuntime({
      store,
      policy: refunds,
      authenticator: ed25519Authenticator(
        { "finance-lead": lead.publicKey },
        { issuers: { "shop-admin": issuer.publicKey } },
      ),
      environment: {
        now: () => clock.at ?? Date.now(),
        randomUUID: () => crypto.randomUUID(),
        // With no timers there are no heartbeats, so a tool that never returns is a worker that crashed.
        setTimer: () => () => {},
      },
      ...options,
      ...own,
    });
  const runtime = newRuntime();
  const open = (runId, tenant?, from = runtime) => openTrajectory(from, runId, { tenant, principal: "support-agent" });

  function ask(runId, toolCallId, args, { tenant, from, ...tool } = {}) {
    const execute = (given) => ({ refundId: `re_${effects.push(given)}` });
    const defined = defineTool({ name: "refund", effect: "NON_IDEMPOTENT_WRITE", execute, ...tool });
    return callTool(open(runId, tenant, from), defined, args, { toolCallId, waitMs: 0 });
  }

  return {
    folder,
    path,
    store,
    lead,
    issuer,
    clock,
    effects,
    newRuntime,
    open,
    ask,
    env: { ONCEWARD_STORE: path },
    /** The provider's reply is lost. */
    lose: (runId, toolCallId, args, tool?) =>
      ask(runId, toolCallId, args, { ...tool, execute: () => Promise.reject(new Error("socket hang up")) }),
    /** Another worker starts the call, and is never heard from again. */
    crash: (runId, toolCallId, args, { leaseMs, ...tool } = {}) =>
      new Promise((started) => {
        ask(runId, toolCallId, args, {
          ...tool,
          from: newRuntime(leaseMs && { leaseMs }),
          execute: () => new Promise(() => started()),
        });
      }),
    async ago(ms, work) {
      clock.at = Date.now() - ms;
      await work();
      clock.at = undefined;
    },
  };
}
