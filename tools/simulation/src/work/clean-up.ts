import { has, LEASE_MS, SETTLE_MS } from "../settings.ts";
import type { World } from "../world/world.ts";
import { ask } from "./agent.ts";
import { clear, readInbox } from "./inbox.ts";
import type { Intent } from "./jobs.ts";
import { operate } from "./operator.ts";
import { allTools } from "./tools.ts";
import { Worker } from "./worker.ts";

const MAX_ROUNDS = 12;

/** With no faults and an honest operator, every call must finish and nothing must stay pending. Says what did not. */
export async function cleanUp(world: World, intents: Intent[]): Promise<string | undefined> {
  const { core, ledger } = world;
  const worker = new Worker(world, "cleaner");
  let unfinished = intents;
  let left: string[] = [];
  // Each call would sit out its whole wait behind one of these.
  const first = worker.isRelease1 ? [] : await readInbox(worker);
  for (const item of first) if (item.kind === "clock-ahead") await clear(worker, item);

  for (let round = 0; round < MAX_ROUNDS; round++) {
    for (const feature of world.features) await feature.cleanUp?.(worker, round);
    await operate(worker);
    const { failures } = await core.recover(worker.runtime, { tools: allTools(worker) });
    for (const { error } of failures) ledger.expect(error);
    const asked = unfinished;
    unfinished = [];
    for (const intent of asked) if (!(await ask(worker, intent))) unfinished.push(intent);

    const items = worker.isRelease1 ? [] : await readInbox(worker);
    // A call that waits for a key is given up only if nobody asks for it any more.
    for (const item of items) if (item.kind !== "key-held" || unfinished.length === 0) await clear(worker, item);
    left = [
      ...unfinished.map(({ runId, toolCallId }) => `${runId}/${toolCallId} is unfinished`),
      ...items.map(({ runId, toolCallId, kind }) => `${runId}/${toolCallId} is listed as ${kind}`),
      ...(await runsLeftOpen(worker)).map(({ runId }) => `${runId} is open`),
    ];
    if (left.length === 0) return undefined;
    await worker.sleep(LEASE_MS + SETTLE_MS);
  }
  return left.join(", ");
}

/** A run stays open for as long as a call with a key has not started, since that may come to wait for another run. */
async function runsLeftOpen({ core, runtime, world }: Worker) {
  const { runs } = await core.listRuns(runtime, { open: true });
  return runs.filter(({ tenant, runId }) => {
    const calls = [...world.ledger.runOf(tenant, runId).calls.values()];
    return !calls.some(
      ({ tool, isEnded, succeededAt, attempts }) =>
        has(tool, "keyed") && !isEnded && !succeededAt && attempts.every(({ state }) => state === "not-started"),
    );
  });
}
