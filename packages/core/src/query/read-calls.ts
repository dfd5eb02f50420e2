import { loadInput } from "../call/steps/load-input.ts";
import { parseInput } from "../format/digest.ts";
import type { Payload } from "../format/payload.ts";
import { runStream } from "../format/stream-name.ts";
import { RUN_FOLD } from "../log/draft.ts";
import { readPayload } from "../log/payload-store.ts";
import { Replica } from "../log/replica.ts";
import { viewOf } from "../runtime/engine.ts";
import { engineBehind, type Trajectory } from "../runtime/trajectory.ts";
import { oldestFirst } from "../state/run.ts";
import { type CallDetails, type Inspection, inspectionOf } from "./inspect.ts";

/** Past this, a payload is read again when its call's turn comes. */
const MAX_KEPT_CHARACTERS = 4 * 1024 * 1024;

/**
 * Inspects a run and, in the same read, gives `onCall` the arguments and result of each receipt in turn. For going
 * through many runs: it leaves the runtime's caches alone. A pruned run has no payloads to give.
 *
 * @example
 * const { receipts } = await readCalls(run, ({ args, result }) => console.log(args, result));
 */
export async function readCalls(
  trajectory: Trajectory,
  onCall: (call: Pick<CallDetails, "args" | "result">) => void,
): Promise<Inspection> {
  const engine = engineBehind(trajectory);
  const { tenant, runId } = trajectory;
  const read = new Replica(runStream(tenant, runId), RUN_FOLD);
  const kept = new Map<string, string>();
  let characters = 0;
  await read.catchUp(engine.journal, (links, record = "") => {
    characters += record.length;
    if (characters > MAX_KEPT_CHARACTERS) return;
    for (const { node, payloadLine } of links)
      if (node.payload && payloadLine) kept.set(node.payload.hash, payloadLine);
  });

  const inspection = inspectionOf(read.state, read.cursor.end.head, viewOf(engine, trajectory));
  const loadLine = async (payload: Payload) =>
    kept.get(payload.hash) ?? readPayload(engine.journal, read.stream, payload);
  for (const call of inspection.pruned ? [] : oldestFirst(read.state.calls)) {
    const { args } = parseInput(await loadInput({ tenant, loadLine }, call));
    const payload = call.result?.payload;
    onCall({ args, result: payload && JSON.parse(await loadLine(payload)).result });
  }
  return inspection;
}
