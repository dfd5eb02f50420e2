import { generateKeyPairSync } from "node:crypto";
import { setImmediate as idle } from "node:timers/promises";
import {
  callTool,
  createRuntime,
  defineTool,
  ed25519Authenticator,
  memoryStore,
  openTrajectory,
  policy,
  signApproval,
  submitApproval,
} from "@onceward/core";
import { onTestFinished } from "vitest";
import { watch } from "../../src/index.ts";

export const SECOND = 1_000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;

const KEYS = { lead: generateKeyPairSync("ed25519"), clerk: generateKeyPairSync("ed25519") };
const refunds = policy("shop", "1.0.0", ({ args }) =>
  args.cents > 100 ? { decision: "require-approval", approvers: ["lead"], expiresInMs: HOUR } : "allow",
);

/** A store with agents, operators and workers, on a clock that moves only when a test says so. */
export function openShop() {
  const timers = new Set();
  let now = Date.UTC(2030, 0, 1);
  let ids = 0;
  const memory = memoryStore();
  const effects = [];
  const requests = [];

  /** A process, which can die, and whose requests `intercept` can fail. */
  function start({ intercept = () => {}, ...options } = {}) {
    const life = { isDead: false };
    const never = new Promise(() => {});
    const gate = async (method, stream, record, ...rest) => {
      requests.push([method, stream, record]);
      if (!life.isDead) await intercept(method, stream, record, life, ...rest);
      if (life.isDead) await never;
    };
    const journal = {
      append: (...all) => gate("append", all[0], all[2], all[1], all[3]).then(() => memory.journal.append(...all)),
      list: (query) => gate("list", query.prefix, "").then(() => memory.journal.list(query)),
      prune: (...all) => memory.journal.prune(...all),
      async *read(stream, from) {
        await gate("read", stream, "");
        yield* memory.journal.read(stream, from);
      },
    };
    const environment = {
      now: () => now,
      // Core takes its jitter from the first digits, so these make a test repeat exactly.
      randomUUID: () =>
        `${(Math.imul(++ids, 0x9e3779b1) >>> 0).toString(16).padStart(8, "0")}-0000-4000-8000-000000000000`,
      setTimer(callback, delayMs) {
        const timer = { at: now + delayMs, callback, life };
        timers.add(timer);
        return () => timers.delete(timer);
      },
    };
    const authenticator = ed25519Authenticator({ lead: KEYS.lead.publicKey, clerk: KEYS.clerk.publicKey });
    const store = { ...memory, journal };
    const runtime = createRuntime({ store, policy: refunds, authenticator, environment, notices: true, ...options });
    return { runtime, life };
  }

  async function advance(ms = 0) {
    const until = now + ms;
    for (;;) {
      // Until the store has been left alone for a turn.
      for (let seen = -1; seen !== requests.length; await idle()) seen = requests.length;
      const due = [...timers].filter(({ at, life }) => at <= until && !life.isDead);
      if (due.length === 0) break;
      const timer = due.reduce((first, other) => (other.at < first.at ? other : first));
      timers.delete(timer);
      now = Math.max(now, timer.at);
      timer.callback();
    }
    now = until;
  }

  const tool = (own = {}) =>
    defineTool({ name: "refund", effect: "NON_IDEMPOTENT_WRITE", execute: (args) => effects.push(args), ...own });
  const agent = start();
  const run = (runId, { from = agent, tenant } = {}) => openTrajectory(from.runtime, runId, { tenant });

  return {
    effects,
    requests,
    memory,
    start,
    advance,
    tool,
    run,
    now: () => now,
    sleep: (ms) => new Promise((callback) => timers.add({ at: now + ms, callback, life: {} })),
    ask: (runId, { cents = 500, using = tool(), toolCallId = "c1", ...where } = {}) =>
      callTool(run(runId, where), using, { cents }, { toolCallId, waitMs: 0 }),
    decide: ({ request }, decision = "approve", from = agent, { actor = "lead", args } = {}) =>
      submitApproval(
        run(request.runId, { from, tenant: request.tenant }),
        signApproval(request, { decision, actor, args, privateKey: KEYS[actor].privateKey }),
      ),

    worker({ process = start(), ...options } = {}) {
      const notices = [];
      const errors = [];
      const stop = new AbortController();
      const ended = watch(process.runtime, {
        tools: [tool()],
        notify: [(notice) => notices.push(notice)],
        onError: (error) => errors.push(error),
        signal: stop.signal,
        ...options,
      });
      onTestFinished(() => stop.abort());
      const told = () => notices.map(({ type, runId, status }) => `${runId} ${type} ${status}`);
      return { notices, told, errors, ended, life: process.life, stop: () => stop.abort() };
    },
  };
}
