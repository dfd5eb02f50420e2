import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { memoryStore } from "@onceward/core";
import { sqliteStore } from "@onceward/store-sqlite";
import { expect, onTestFinished, test } from "vitest";
import { holdChat } from "./chat-worker.ts";
import { generatePlan, picker, planModel } from "./plan.ts";
import { startProvider } from "./provider.ts";

const DOOMED_WORKER = fileURLToPath(new URL("doomed-worker.ts", import.meta.url));
const SEEDS = Number(process.env.DIFFERENTIAL_SEEDS ?? 24);
/** A process takes seconds to load a framework, so the other seeds stop their worker inside this one. */
const SIGKILLED_SEEDS = 2;

/**
 * Runs generated agents bare, guarded, and guarded with a kill. The driver is a module that exports:
 *
 * - `turn({ plan, index, say, history, baseURL, tools, settings, trajectory })`, which runs one turn, guarded if there is
 *   a trajectory. It returns `{ result, history }`: what the host got, with the final `answer`, and what it keeps.
 * - `nativeTools` and `recoveryTools`.
 * - Optionally `adapt(plan)`, to leave out what the bare framework cannot do.
 */
export function generatedAgents(driverUrl: URL) {
  test.each(Array.from({ length: SEEDS }, (_, seed) => seed))(
    "generated agent %i does the same bare and guarded, and after a kill",
    async (seed) => {
      const driver = await import(driverUrl.href);
      const plan = driver.adapt?.(generatePlan(seed)) ?? generatePlan(seed);
      const about = `the plan ${JSON.stringify(plan)}`;

      const bare = await observe(driver, await newJob(plan));
      const answers = answersIn(plan);
      expect(answersOf(bare), about).toEqual(answers);

      let points = 0;
      const guarded = await observe(driver, { ...(await newJob(plan)), store: memoryStore(), at: () => points++ });
      expect(guarded.requests, about).toEqual(bare.requests);
      expect(guarded.effects, about).toEqual(bare.effects);
      expect(comparable(guarded.results, plan), about).toEqual(comparable(bare.results, plan));

      const job = await newJob(plan);
      const killAt = picker(`kill ${seed}`)(...Array(points).keys());
      const store = await (seed < SIGKILLED_SEEDS ? killProcess : stopWorker)(driverUrl, job, killAt);
      const restarted = await observe(driver, { ...job, store, restart: true });
      const refsOf = ({ effects }) => effects.map(({ ref }) => ref);
      expect(refsOf(restarted), `${about}, killed at point ${killAt}`).toEqual(refsOf(bare));
      expect(answersOf(restarted), `${about}, killed at point ${killAt}`).toEqual(answers);
    },
  );
}

export const answersIn = (plan) => plan.turns.map(({ answer }) => (plan.structured ? { answer } : answer));
const answersOf = ({ results }) => results.map(({ answer }) => answer);

export async function newJob(plan) {
  const folder = mkdtempSync(join(tmpdir(), "onceward-differential-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  // Each turn has an address of its own, since two turns may read the same.
  const models = plan.turns.map((_, index) => planModel(plan, index));
  return { plan, folder, ...(await startProvider((request) => models[request.url.split("/")[2]](request))) };
}

async function observe(driver, { requests, ...job }) {
  return { ...(await holdChat(driver, job)), requests };
}

/** The host gets an id of the guard's making for a call whose own id the run has used before. */
function comparable(value, plan) {
  if (plan.ids === "never") return value;
  if (Array.isArray(value)) return value.map((item) => comparable(item, plan));
  if (value?.constructor !== Object) return value;
  const fields = Object.entries(value).filter(([name]) => !/^(tool_?)?(call_?)?id$/i.test(name));
  return Object.fromEntries(fields.map(([name, field]) => [name, comparable(field, plan)]));
}

async function killProcess(driverUrl, { plan, folder, baseURL }, killAt) {
  const job = JSON.stringify({ plan, folder, baseURL, killAt });
  const ending = promisify(execFile)(process.execPath, [DOOMED_WORKER, driverUrl.href, job]);
  await expect(ending).rejects.toMatchObject({ signal: "SIGKILL" });
  const store = sqliteStore({ path: join(folder, "journal.db") });
  onTestFinished(() => store.close());
  return store;
}

/** From the given point on, none of the worker's appends, effects and timers ever goes on. */
async function stopWorker(driverUrl, job, killAt) {
  const store = memoryStore();
  const death = Promise.withResolvers();
  let points = 0;
  function at() {
    if (points++ < killAt) return;
    at.isDead = true;
    death.resolve();
    return new Promise(() => {});
  }
  await Promise.race([death.promise, holdChat(await import(driverUrl.href), { ...job, store, at })]);
  expect(at.isDead).toBe(true);
  // An append that was under way lands before the restart's one sweep.
  await setImmediate();
  return store;
}
