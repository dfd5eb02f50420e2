import { randomUUID } from "node:crypto";
import { appendFileSync, existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { allowAll, createRuntime, openTrajectory, resume } from "@onceward/core";
import { linesOf } from "../job.ts";
import { planTools } from "./plan-tools.ts";

const HOUR_MS = 3_600_000;

/**
 * Holds a plan's chat from the last turn that was saved in `folder`, guarded if there is a `store`. `at()` is awaited
 * wherever a kill could change something: on each side of an append and of an effect. A `restart` begins with a sweep,
 * on a clock by which the dead worker's leases have lapsed.
 */
export async function holdChat(driver, { plan, folder, baseURL, store, restart = false, at = () => {} }) {
  const ledger = {
    all: () => linesOf(folder, "ledger"),
    async add(effect) {
      await at();
      appendFileSync(join(folder, "ledger"), `${JSON.stringify(effect)}\n`);
      await at();
    },
  };
  const { tools, settings } = planTools(ledger);
  const trajectory = store && openRun(store, at, restart ? HOUR_MS : 0);
  if (restart)
    await resume(trajectory, { tools: driver.recoveryTools({ tools: driver.nativeTools(tools), settings }) });

  const file = join(folder, "saved");
  const saved = existsSync(file) ? deserialize(readFileSync(file)) : { results: [], history: undefined };
  for (let index = saved.results.length; index < plan.turns.length; index++) {
    const { result, history } = await driver.turn({
      plan,
      index,
      say: plan.turns[index].say,
      history: saved.history,
      baseURL: `${baseURL}/${index}`,
      tools,
      settings,
      trajectory,
    });
    await at();
    Object.assign(saved, { history, results: [...saved.results, result] });
    writeFileSync(`${file}.next`, serialize(saved));
    renameSync(`${file}.next`, file);
  }
  return { results: saved.results, effects: ledger.all().toSorted((a, b) => a.ref.localeCompare(b.ref)) };
}

function openRun({ journal, gate }, at, aheadMs) {
  const watched = new Proxy(journal, {
    get: (_, name) =>
      name === "append"
        ? async (...record) => {
            await at();
            const answer = await journal.append(...record);
            await at();
            return answer;
          }
        : (journal[name]?.bind?.(journal) ?? journal[name]),
  });
  const environment = {
    now: () => Date.now() + aheadMs,
    randomUUID,
    setTimer(callback, delayMs, background) {
      // A worker that was stopped in this process must not wake.
      const timer = setTimeout(() => at.isDead || callback(), Math.min(delayMs, HOUR_MS));
      if (background) timer.unref();
      return () => clearTimeout(timer);
    },
  };
  const runtime = createRuntime({ store: { journal: watched, gate }, policy: allowAll, leaseMs: 120_000, environment });
  return openTrajectory(runtime, "chat");
}
