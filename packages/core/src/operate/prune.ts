import { keyWriter } from "../call/steps/claim-key.ts";
import { linkTo } from "../format/chain.ts";
import { FORMAT } from "../format/node.ts";
import { encodeRecord } from "../format/record.ts";
import { runStream } from "../format/stream-name.ts";
import { RUN_FOLD } from "../log/draft.ts";
import { dropPayloads } from "../log/payload-store.ts";
import type { Replica } from "../log/replica.ts";
import { Writer } from "../log/writer.ts";
import type { RunRef } from "../ports/outcome.ts";
import { eachRun, type RunFailure } from "../query/list-runs.ts";
import { decide } from "../rules/decide.ts";
import { decideForKey, finalOutcomeOf } from "../rules/key.ts";
import { type Engine, viewOf } from "../runtime/engine.ts";
import {
  BOOLEAN,
  type Checks,
  checkOptions,
  FUNCTION,
  milliseconds,
  required,
  TEXT,
} from "../runtime/option-checks.ts";
import { RunDraft } from "../runtime/run.ts";
import { engineOf, type Runtime } from "../runtime/runtime.ts";
import type { Call } from "../state/call.ts";
import { oldestFirst, type RunState } from "../state/run.ts";

/** The options of {@link pruneRuns}. */
export interface PruneOptions {
  /** How long a run must have been idle. At least an hour. */
  olderThanMs: number;
  /** Default: every tenant. */
  tenant?: string;
  /** Counts what would be pruned, and changes nothing. */
  dryRun?: boolean;
  /** Called for each run that was examined. */
  onRun?(run: RunRef & { pruned: boolean }): void;
}

/** What {@link pruneRuns} did, or would do. */
export interface Pruning {
  examined: number;
  pruned: number;
  /** The runs that could not be read or written. The next pruning takes them up again. */
  failures: RunFailure[];
}

const CHECKS: Checks<PruneOptions> = {
  olderThanMs: required(milliseconds(60 * 60 * 1000, Infinity)),
  tenant: TEXT,
  dryRun: BOOLEAN,
  onRun: FUNCTION,
};

/**
 * Drops the history of idle runs that are not open. A pruned run refuses calls, and a used business key stays used.
 *
 * @example
 * await pruneRuns(runtime, { olderThanMs: 90 * 24 * 60 * 60 * 1000 });
 */
export async function pruneRuns(runtime: Runtime, options: PruneOptions): Promise<Pruning> {
  const engine = engineOf(runtime);
  checkOptions("pruneRuns", options, CHECKS, "invalid-request");
  const { olderThanMs, tenant, dryRun = false, onRun } = options;
  const counts = { examined: 0, pruned: 0 };
  const failures = await eachRun(
    runtime,
    { tenant, open: false },
    async (run) => {
      counts.examined++;
      const pruned = await pruneRun(engine, run, olderThanMs, dryRun);
      if (pruned) counts.pruned++;
      return { ...run, pruned };
    },
    onRun,
  );
  return { ...counts, failures };
}

/**
 * Prunes one run if it is due, and says whether it was. Closing comes first, so that no outcome can change after it is
 * noted. Every later step is safe to repeat, and the next pruning finishes one that was interrupted.
 */
async function pruneRun(engine: Engine, run: RunRef, olderThanMs: number, dryRun: boolean): Promise<boolean> {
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
      decide(state, { kind: "CLOSED" }, viewOf(engine, run)) &&
      environment.now() - (state.updatedAt ?? Infinity) >= olderThanMs;
    if (dryRun || !isDue(replica.state)) return isDue(replica.state);
    const closed = await writer.submit(
      (draft) => isDue(draft.state) && new RunDraft(draft, viewOf(engine, run, draft.now)).apply({ kind: "CLOSED" }),
    );
    if (!closed) return false;
  } else if (dryRun) {
    return true;
  }

  for (const call of oldestFirst(replica.state.calls)) await noteOutcome(engine, run, call);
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
  const command = {
    kind: "KEY_OUTCOME",
    holderRun: runId,
    holderCall: call.id,
    outcome: finalOutcomeOf(call),
  } as const;
  await keyWriter(engine, tenant, call.key).submit((draft) => decideForKey(draft.state, command) && draft.add(command));
}
