import { approvalRequestOf, loadInput } from "../call/steps/load-input.ts";
import { OncewardError } from "../errors/onceward-error.ts";
import { parseInput } from "../format/digest.ts";
import type { ToolFailure } from "../format/payload.ts";
import { runStream } from "../format/stream-name.ts";
import type { Json } from "../format/strict-json.ts";
import { RUN_FOLD } from "../log/draft.ts";
import { Replica } from "../log/replica.ts";
import type { ApprovalRequest } from "../ports/approval.ts";
import type { AttemptRef } from "../ports/outcome.ts";
import { viewOf } from "../runtime/engine.ts";
import { type Checks, checkId, checkOptions, TEXT } from "../runtime/option-checks.ts";
import { engineBehind, runOf, type Trajectory } from "../runtime/trajectory.ts";
import type { Viewpoint } from "../state/liveness.ts";
import { type Receipt, type RunStatus, receiptOf, runStatusOf } from "../state/receipt.ts";
import { oldestFirst, type RunState } from "../state/run.ts";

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

/**
 * Reads a run from its first node, checking every link. Writes nothing and waits for nobody.
 *
 * @example
 * const { status, receipts, head } = await inspect(run);
 */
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
  return inspectionOf(state, cursor.end.head, viewOf(engine, trajectory));
}

export function inspectionOf(state: RunState, head: string | null, view: Viewpoint): Inspection {
  const { updatedAt, retention } = state;
  return {
    ...runStatusOf(state, view),
    receipts: oldestFirst(state.calls).map((call) => receiptOf(call, view)),
    head,
    updatedAt,
    pruned: retention !== "whole",
  };
}

/** A call's receipt, with its payloads. */
export interface CallDetails extends Receipt {
  /** What the tool gets, with dates as ISO text. */
  args: Json;
  /** Missing unless the call succeeded and its result was stored. */
  result?: Json;
  /** Why its latest attempt that went wrong did so. */
  error?: ToolFailure;
  /** What to sign, while the call awaits approval. */
  request?: ApprovalRequest;
}

/**
 * Reads one call, by its id or a duplicate's. Writes nothing. Throws `unknown-call` if there is none.
 *
 * @example
 * const { status, args, result } = await inspectCall(run, "call_1");
 */
export async function inspectCall(trajectory: Trajectory, toolCallId: string): Promise<CallDetails> {
  const run = runOf(trajectory);
  checkId("toolCallId", toolCallId, run.engine.limits);
  const { call, receipt } = await run.transact((draft) => {
    const found = draft.call(toolCallId);
    return { call: found, receipt: receiptOf(found, draft.view) };
  });
  const input = await loadInput(run, call);
  const details: CallDetails = { ...receipt, args: parseInput(input).args };
  const failure = call.attempts.findLast(({ error }) => error)?.error;
  if (call.result?.payload) details.result = (await run.load(call.result.payload)).result;
  if (failure) details.error = (await run.load(failure)).error;
  if (receipt.status === "awaiting-approval") details.request = await approvalRequestOf(run, call, input);
  return details;
}
