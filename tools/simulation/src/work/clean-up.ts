import { LEASE_MS, SETTLE_MS } from "../settings.ts";
import type { World } from "../world/world.ts";
import { ask } from "./agent.ts";
import type { Intent } from "./jobs.ts";
import { operate } from "./operator.ts";
import { allTools } from "./tools.ts";
import { Worker } from "./worker.ts";

const MAX_ROUNDS = 12;

/** With no faults and an honest operator, every call must finish and every run must close. Says what did not. */
export async function cleanUp(world: World, intents: Intent[]): Promise<string | undefined> {
  const { core, ledger } = world;
  const worker = new Worker(world, "cleaner");
  let unfinished = intents;
  let openRuns: unknown[] = [];

  for (let round = 0; round < MAX_ROUNDS; round++) {
    await operate(worker);
    const { failures } = await core.recover(worker.runtime, { tools: allTools(worker) });
    for (const { error } of failures) ledger.expect(error);
    const asked = unfinished;
    unfinished = [];
    for (const intent of asked) if (!(await ask(worker, intent))) unfinished.push(intent);
    openRuns = (await core.listRuns(worker.runtime, { open: true })).runs;
    if (unfinished.length === 0 && openRuns.length === 0) return undefined;
    await worker.sleep(LEASE_MS + SETTLE_MS);
  }
  const calls = unfinished.map(({ runId, toolCallId }) => `${runId}/${toolCallId}`);
  return `unfinished calls: [${calls.join(", ")}]; open runs: ${JSON.stringify(openRuns)}`;
}
