import { setImmediate as idle } from "node:timers/promises";
import { expect, it } from "vitest";
import * as adapter from "../src/adapter.ts";
import * as audit from "../src/audit.ts";
import * as core from "../src/index.ts";
import { ORDER, throwing, writeTool } from "./support/tools.ts";
import { HOUR } from "./support/virtual-clock.ts";
import { coded, createWorld } from "./support/world.ts";

const JUNK = [undefined, null, Number.NaN, 7n, "text", Symbol("junk"), {}, [null], () => {}];
const functions = Object.entries({ ...core, ...adapter, ...audit }).filter(
  ([name, value]) =>
    typeof value === "function" && /^[a-z]/.test(name) && name !== "sleep" && name !== "parseRunStream",
);

it.each(functions)("%s answers misuse with a coded error, if with any", async (_, misused) => {
  const runtime = core.createRuntime({ store: core.memoryStore(), policy: core.allowAll });
  const run = core.openTrajectory(runtime, "run-1");
  const uncoded = [];
  for (const lead of [
    [],
    [runtime],
    [run],
    [run, "id"],
    [run, writeTool()],
    [run, writeTool(), {}],
    [{ args: { n: Number.NaN } }],
  ]) {
    for (const junk of JUNK) {
      try {
        await (await misused(...lead, junk, junk))?.next?.();
      } catch (error) {
        if (!core.isOncewardError(error)) uncoded.push(`${lead.length} good arguments, then ${String(junk)}: ${error}`);
      }
    }
  }
  expect(uncoded).toEqual([]);
});

const rejects = async () => {
  throw new Error("oops");
};

// Vitest fails the run on an unhandled rejection.
it.each([
  [{ key: rejects }, "failed"],
  [{ concurrency: { resource: rejects, mode: "shared" } }, "failed"],
  [{ notApplied: rejects, execute: throwing(new Error("503")) }, "blocked"],
])("an async function where a plain one belongs rejects nothing unheard: %o", async (definition, status) => {
  expect((await createWorld().worker().call(writeTool(definition), ORDER)).status).toBe(status);
  await idle();
});

it.each([rejects, throwing(new Error("oops"))])("a throw in onRun is not blamed on the journal", async (onRun) => {
  const { call, runtime } = createWorld().worker();
  await call(writeTool(), ORDER);
  await expect(core.pruneRuns(runtime, { olderThanMs: HOUR, onRun })).rejects.toEqual(coded("invalid-request", "oops"));
});
