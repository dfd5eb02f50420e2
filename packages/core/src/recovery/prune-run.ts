import { finalOutcomeOf } from "../execution/key-holder.ts";
import { KEY_FOLD, RUN_FOLD } from "../journal/folds.ts";
import { dropPayloads } from "../journal/payload-store.ts";
import { encodeRecord } from "../journal/record.ts";
import type { Replica } from "../journal/replica.ts";
import { keyStream, runStream } from "../journal/stream-name.ts";
import { Writer } from "../journal/writer.ts";
import { type Engine, viewOf } from "../runtime/engine.ts";
import { RunDraft } from "../runtime/run-draft.ts";
import type { Call } from "../trajectory/call.ts";
import { linkTo } from "../trajectory/hash-chain.ts";
import { isSameCall } from "../trajectory/key-state.ts";
import { FORMAT } from "../trajectory/node.ts";
import { callsInOrder, hasUnsettledCalls, type RunState } from "../trajectory/run-state.ts";
import type { RunRef } from "./list-runs.ts";

/**
 * Prunes one run if it is due, and says whether it was. Closing comes first, so that no outcome can change after it is
 * noted. Every later step is safe to repeat, and the next pruning finishes one that was interrupted.
 */
export async function pruneRun(engine: Engine, run: RunRef, olderThanMs: number, dryRun: boolean): Promise<boolean> {
  const { journal, environment } = engine;
  const stream = runStream(run.tenant, run.runId);
  // A writer of its own keeps the closing node alone in its record, and old runs out of the cache.
  const writer = new Writer(engine, stream, RUN_FOLD);
  const { replica } = writer;
  const largePayloads = new Set<string>();
  await replica.catchUp(journal, (links) => {
    for (const { node } of links) if (node.payload?.chunks) largePayloads.add(node.payload.hash);
  });

  if (replica.state.retention === "pruned") {
    if (dryRun || !(await hasLeftovers(engine, replica))) return false;
  } else if (replica.state.retention === "whole") {
    const isDue = (state: RunState) =>
      state.retention === "whole" &&
      !hasUnsettledCalls(state) &&
      environment.now() - (state.updatedAt ?? Infinity) >= olderThanMs;
    if (dryRun || !isDue(replica.state)) return isDue(replica.state);
    const closed = await writer.submit(
      (draft) =>
        isDue(draft.state) && new RunDraft(draft, viewOf(engine, run.runId, draft.now)).apply({ kind: "CLOSED" }),
    );
    if (!closed) return false;
  } else if (dryRun) {
    return true;
  }

  for (const call of callsInOrder(replica.state)) await noteOutcome(engine, run, call);
  await dropPayloads(journal, stream, largePayloads);
  const last = replica.cursor.next - 1;
  const head = replica.cursor.end.head as string;
  const tombstone = linkTo(null, { at: environment.now(), kind: "PRUNED", format: FORMAT, stream, last, head });
  await journal.prune(stream, last, encodeRecord(environment.randomUUID(), [tombstone]));
  return true;
}

async function hasLeftovers({ journal }: Engine, { stream, cursor }: Replica<RunState>): Promise<boolean> {
  for await (const { position } of journal.read(stream, 1)) return position < cursor.next - 1;
  return false;
}

/** Keeps a used key used once its holder's log is gone. */
async function noteOutcome(engine: Engine, { tenant, runId }: RunRef, call: Call): Promise<void> {
  if (call.key === undefined) return;
  await new Writer(engine, keyStream(tenant, call.key), KEY_FOLD).submit((draft) => {
    if (!isSameCall(draft.state, { runId, toolCallId: call.id }) || draft.state?.outcome) return;
    draft.add({
      at: draft.now,
      kind: "KEY_OUTCOME",
      holderRun: runId,
      holderCall: call.id,
      outcome: finalOutcomeOf(call),
    });
  });
}
