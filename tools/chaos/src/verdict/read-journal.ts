import {
  type CallDetails,
  createRuntime,
  type Inspection,
  inspect,
  inspectCall,
  openTrajectory,
  type Store,
} from "@onceward/core";
import type { World } from "../world/world.ts";

/** The journal as a new runtime finds it, once every worker is dead. */
export interface JournalEvidence {
  /** By run. An error means that its chain is broken, or no longer passes through a head that a worker saw. */
  runs: Map<string, Inspection | Error>;
  /** By {@link callKey}, each call that was acknowledged. */
  calls: Map<string, CallDetails | Error>;
}

export const callKey = ({ runId, toolCallId }: { runId: string; toolCallId: string }) => `${runId} ${toolCallId}`;

export async function readJournal(
  store: Store,
  runIds: Iterable<string>,
  { heads, acknowledgements }: Pick<World, "heads" | "acknowledgements">,
): Promise<JournalEvidence> {
  const runtime = createRuntime({ store, limits: { portTimeoutMs: 60_000 } });
  const asValue = (error: Error) => error;
  const { runs, calls }: JournalEvidence = { runs: new Map(), calls: new Map() };

  async function verify(runId: string): Promise<Inspection> {
    const trajectory = openTrajectory(runtime, runId);
    const seen = new Set(heads.filter((entry) => entry.runId === runId).map(({ head }) => head));
    for (const expectHead of seen) await inspect(trajectory, { expectHead });
    return inspect(trajectory);
  }

  for (const runId of runIds) runs.set(runId, await verify(runId).catch(asValue));
  for (const call of acknowledgements) {
    if (calls.has(callKey(call))) continue;
    calls.set(callKey(call), await inspectCall(openTrajectory(runtime, call.runId), call.toolCallId).catch(asValue));
  }
  return { runs, calls };
}
