import { OncewardError } from "../errors/onceward-error.ts";
import { RUN_FOLD } from "../journal/folds.ts";
import { Replica } from "../journal/replica.ts";
import { runStream } from "../journal/stream-name.ts";
import { viewOf } from "../runtime/engine.ts";
import { engineBehind, type Trajectory } from "../runtime/open-trajectory.ts";
import { type Checks, checkOptions, TEXT } from "../runtime/option-checks.ts";
import type { AttemptRef, Viewpoint } from "../trajectory/liveness.ts";
import { type Receipt, type RunStatus, receiptsOf, runStatusOf } from "../trajectory/receipt.ts";
import type { RunState } from "../trajectory/run-state.ts";

/** A run as its log shows it. */
export interface Inspection {
  status: RunStatus;
  /** The attempts whose outcome is unknown. */
  blockedBy: AttemptRef[];
  /** Oldest first. */
  receipts: Receipt[];
  /** The hash of the last node, or null for a run with none. Keep it elsewhere, and pass it back as `expectHead`. */
  head: string | null;
  /** When the last node was written, in epoch milliseconds. */
  updatedAt: number | undefined;
  /** The run takes no more calls, and its receipts are gone or going. */
  pruned: boolean;
}

/** The options of {@link inspect}. */
export interface InspectOptions {
  /** A head that the run once had. Throws `head-mismatch` unless its chain still passes through that. */
  expectHead?: string;
}

const CHECKS: Checks<InspectOptions> = { expectHead: TEXT };

/** Reads a run from its first node, checking every link. Writes nothing and waits for nobody. */
export async function inspect(trajectory: Trajectory, options: InspectOptions = {}): Promise<Inspection> {
  const engine = engineBehind(trajectory);
  checkOptions("inspect", options, CHECKS, "invalid-request");
  const { expectHead } = options;
  const { tenant, runId } = trajectory;
  const stream = runStream(tenant, runId);
  const knownBefore = engine.writers.peek(stream)?.replica.cursor.next ?? 0;

  const read = new Replica(stream, RUN_FOLD);
  let passesHead = expectHead === undefined;
  await read.catchUp(engine.journal, (links) => {
    // `prev` counts too, as the closing node is all that a pruned run keeps of its last head.
    passesHead ||= links.some(({ hash, prev }) => hash === expectHead || prev === expectHead);
  });
  if (!passesHead) {
    const why =
      read.state.retention === "pruned"
        ? "it was pruned, and keeps only its last one"
        : "its end was cut, changed or rewritten";
    throw new OncewardError(
      "head-mismatch",
      `The run ${JSON.stringify(runId)} does not contain the expected head: ${why}. Compare it with a backup.`,
    );
  }
  if (read.cursor.next < knownBefore) {
    throw new OncewardError(
      "journal-corrupt",
      `The store has lost records of the run ${JSON.stringify(runId)} that it once held. Restore it from a backup, and check its durability.`,
    );
  }

  // A call of this runtime that ended during the read would otherwise look unknown.
  const cached = engine.writers.peek(stream)?.replica;
  const { state, cursor } = cached && cached.cursor.next > read.cursor.next ? cached : read;
  return inspectionOf(state, cursor.end.head, viewOf(engine, runId));
}

export function inspectionOf(state: RunState, head: string | null, view: Viewpoint): Inspection {
  const { updatedAt, retention } = state;
  return {
    ...runStatusOf(state, view),
    receipts: receiptsOf(state, view),
    head,
    updatedAt,
    pruned: retention !== "whole",
  };
}
