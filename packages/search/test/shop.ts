import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { callTool, createRuntime, defineTool, openTrajectory, policy } from "@onceward/core";
import { sqliteStore } from "@onceward/store-sqlite";
import { onTestFinished, vi } from "vitest";

export const MORNING = Date.parse("2027-03-01T08:00:00Z");
export const MINUTE = 60_000;

export function newSqlite() {
  const folder = mkdtempSync(join(tmpdir(), "onceward-search-"));
  const path = join(folder, "agent.db");
  const store = sqliteStore({ path });
  onTestFinished(() => store.close().then(() => rmSync(folder, { recursive: true })));
  return { ...store, path };
}

/** The store with only the four methods that every journal has. */
export function withFourMethods(store) {
  const { append, read, list, prune } = store.journal;
  return { ...store, journal: { append, read, list, prune } };
}

const rules = policy("shop", "1.0.0", ({ args }) =>
  args.approve ? { decision: "require-approval", expiresInMs: 60 * MINUTE } : "allow",
);

/** Makes calls a minute apart, from {@link MORNING} on. `searcher` gives a runtime that has seen nothing yet. */
export function shopOn(store) {
  vi.setSystemTime(MORNING);
  onTestFinished(() => void vi.useRealTimers());
  const limits = { portTimeoutMs: 60_000 };
  const runtime = createRuntime({ store, policy: rules, limits });
  return {
    runtime,
    searcher: (other = store) => createRuntime({ store: other, limits }),
    async call(runId, args, { tool = "refund", result = "ok", id = randomUUID(), minutes = 1, ...scope } = {}) {
      const execute = () => (args.lose ? Promise.reject(new Error("socket hang up")) : result);
      const definition = defineTool({ name: tool, effect: "NON_IDEMPOTENT_WRITE", execute });
      const outcome = await callTool(openTrajectory(runtime, runId, scope), definition, args, { toolCallId: id });
      vi.setSystemTime(Date.now() + minutes * MINUTE);
      return outcome;
    },
  };
}

export const idsOf = ({ calls }) => calls.map(({ toolCallId }) => toolCallId);
export const runIdsOf = ({ runs }) => runs.map(({ runId }) => runId);
