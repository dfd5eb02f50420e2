import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  createRuntime,
  ed25519Authenticator,
  isOncewardError,
  NotAppliedError,
  openTrajectory,
  policy,
} from "@onceward/core";
import { sqliteStore } from "@onceward/store-sqlite";
import { z } from "zod";
import { scriptedModel } from "./scripted-model.ts";

export const APPROVAL_ABOVE = 10_000;

export function linesOf(folder: string, name: string) {
  const file = join(folder, name);
  return existsSync(file)
    ? readFileSync(file, "utf8")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line))
    : [];
}

export function openRuntime({ folder, leaseMs = 60_000, policyIsDown = false }) {
  const store = sqliteStore({ path: join(folder, "journal.db") });
  const runtime = createRuntime({
    store,
    leaseMs,
    settleMs: 0,
    authenticator: ed25519Authenticator({ "finance-lead": readFileSync(join(folder, "approver.pem"), "utf8") }),
    policy: policy("shop", "1.0.0", ({ args }) => {
      if (policyIsDown) throw new Error("The policy service is down.");
      if (args.order === "forbidden") return { decision: "deny", reason: "This order is frozen." };
      return args.cents > APPROVAL_ABOVE ? "require-approval" : "allow";
    }),
  });
  return { runtime, close: () => store.close() };
}

/** The shop's tools and their settings. Each effect is a line of the ledger. */
export function shop(job, callContext) {
  const effect = (tool, args) => {
    const key = job.guard ? undefined : callContext().idempotencyKey;
    appendFileSync(join(job.folder, "ledger"), `${JSON.stringify({ tool, ...args, key })}\n`);
  };
  const tools = [
    {
      name: "refund",
      schema: z.object({ order: z.string(), cents: job.strict ? z.number() : z.coerce.number() }),
      needsApproval: job.guard !== undefined && job.asksFirst,
      async execute(args) {
        await job.beforeRefund?.();
        if (job.fault === "decline") throw new NotAppliedError("The card was declined.");
        effect("refund", args);
        if (job.fault === "kill-in-tool") process.kill(process.pid, "SIGKILL");
        if (job.fault === "throw") throw new Error("socket hang up");
        return { refunded: args.cents };
      },
    },
    {
      name: "email",
      // A schema whose output is new each time, and holds a date.
      schema: z.object({ to: z.string() }).transform((args) => ({ ...args, at: new Date(), nonce: Math.random() })),
      async execute({ to, at }, { signal }) {
        await job.beforeEmail?.();
        await sleep(job.emailMs ?? 0, undefined, { signal });
        effect("email", { to, year: at.getFullYear() });
        return "sent";
      },
    },
    { name: "status", schema: z.object({}), execute: () => `${linesOf(job.folder, "ledger").length} effects` },
  ];
  const reconcile = (_args, { idempotencyKey }) =>
    linesOf(job.folder, "ledger").some(({ key }) => key === idempotencyKey)
      ? { status: "applied" }
      : { status: "not-applied" };
  return {
    tools: job.guard === "by-call-id" ? tools.map((tool) => guardedByCallId(job, tool)) : tools,
    settings: {
      refund: { reconcile, key: job.keyed ? ({ order }) => order : undefined },
      status: { effect: "READ_ONLY" },
    },
  };
}

/** The guard that people write for themselves, as a control. */
function guardedByCallId({ folder }, tool) {
  function execute(args, call) {
    const mark = join(folder, `started-${call.id}`);
    if (existsSync(mark)) throw new Error("This call has started before.");
    writeFileSync(mark, "");
    return tool.execute(args, call);
  }
  return { ...tool, execute };
}

/**
 * Runs one job through a framework's driver, on a runtime of its own. `job.guard` names a control: "none" or "by-call-id".
 * The report has `text` (what the model last saw), `paused` (call ids) or `halted` (a code), and a `state` to go on from.
 */
export async function runJob(driver, job) {
  const { runtime, close } = openRuntime(job);
  const { tools, settings } = shop(job, driver.callContext);
  try {
    return await driver.converse({
      job,
      tools: tools.filter(({ name }) => job.only?.includes(name) ?? true),
      options: { settings, scope: job.scope, ...job.options },
      trajectory: job.guard ? undefined : openTrajectory(runtime, job.run ?? "ticket"),
      instructions: `It is ${new Date().toISOString()}.`,
      think: scriptedModel(job),
    });
  } catch (error) {
    const reason = [error, error.error, error.cause].find((each) => isOncewardError(each));
    if (!reason) throw error;
    return { halted: reason.code, outcome: reason.outcome, message: reason.message };
  } finally {
    await close();
  }
}
