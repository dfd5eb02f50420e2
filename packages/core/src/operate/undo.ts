import { DEFAULT_WAIT_MS } from "../call/loop.ts";
import { OncewardError } from "../errors/onceward-error.ts";
import { isListOf } from "../format/validate-node.ts";
import type { CallRef } from "../ports/outcome.ts";
import type { Tool } from "../ports/tool.ts";
import { assertWhole } from "../rules/decide.ts";
import { undoRequestNamed } from "../rules/undo.ts";
import { ANYTHING, type Checks, check, checkId, checkOptions, required, TEXT } from "../runtime/option-checks.ts";
import type { Run } from "../runtime/run.ts";
import { runOf, type Trajectory } from "../runtime/trajectory.ts";
import { type Call, endedWithNoEffect, idsIn, isFinished, isUndone, isUnstarted } from "../state/call.ts";
import { lookUp } from "../state/persistent-map.ts";
import { findCall, oldestFirst, type RunState, type UndoRequest } from "../state/run.ts";
import { callNamed } from "../state/run-update.ts";
import { covers } from "../state/undo.ts";
import { moveRunOn, TOOLS, toolsByName } from "./recover-run.ts";

/** The options of {@link undoRun}. */
export interface UndoOptions {
  /** Names the request. The same id again is the same request. */
  id: string;
  actor: string;
  /** The run's tools. The request waits at a call whose tool is not among them, for a worker that has it. */
  tools: readonly Tool[];
  /** Only these calls, up to 500. Default: every write so far. */
  toolCallIds?: readonly string[];
}

/** What an undo request has done about one call. */
export interface UndoneCall {
  toolCallId: string;
  tool: string;
  /** `kept`: it has no undo, or no effect of its own. `cancelled`: it had not started. `pending`: it has not been reached. */
  status: "undone" | "kept" | "cancelled" | "pending" | "stopped";
  undoCallId?: string;
  /** The call whose effect it is. */
  duplicateOf?: CallRef;
  /** Why the request stopped at it. */
  reason?: string;
}

/** Where an undo request stands. Its calls come in the order in which they are undone. */
export interface Undoing {
  status: "undone" | "waiting" | "stopped";
  calls: UndoneCall[];
}

const MAX_NAMED_CALLS = 500;
const NAMED_CALLS = check(`a list of 1 to ${MAX_NAMED_CALLS} call ids`, (ids) =>
  isListOf(ids, TEXT.accepts, MAX_NAMED_CALLS),
);
const CHECKS: Checks<UndoOptions> = { id: ANYTHING, actor: ANYTHING, tools: required(TOOLS), toolCallIds: NAMED_CALLS };

/**
 * Takes a run's writes back, one at a time, the last to succeed first. The request is durable: if it is `waiting`, for an
 * approval or an unknown outcome, ask again or let `recover` carry it on. Throws `conflict` while another is open.
 *
 * @example
 * const { status, calls } = await undoRun(run, { id: "car-failed", tools: [bookFlight, bookHotel], actor: "trip-agent" });
 */
export async function undoRun(trajectory: Trajectory, options: UndoOptions): Promise<Undoing> {
  const run = runOf(trajectory);
  checkOptions("undoRun", options, CHECKS, "invalid-request");
  const { id, actor } = options;
  checkId("undo request's id", id, run.engine.limits);
  checkId("actor", actor, run.engine.limits);
  const tools = toolsByName(options.tools);
  const calls = sortedIds(options.toolCallIds);

  await run.transact((draft) => {
    if (draft.head === null)
      throw new OncewardError(
        "unknown-call",
        `There is no run ${JSON.stringify(run.runId)}. Check the tenant and the run id.`,
      );
    for (const toolCallId of calls ?? []) draft.call(toolCallId);
    draft.apply({ kind: "UNDO_REQUESTED", request: id, actor, calls });
  });
  if (run.lastKnown.undo?.id === id) await moveRunOn(run, tools, DEFAULT_WAIT_MS);
  return describeUndo(run, run.lastKnown, undoRequestNamed(run.lastKnown, id) as UndoRequest, tools);
}

/**
 * Where the request with this `id` stands. Without one: the open request or, if there is none or calls are named, what a
 * new one would cover. Writes nothing. Only with `tools` can it tell which pending calls will be kept.
 *
 * @example
 * const { calls } = await inspectUndo(run, { tools: [bookFlight, bookHotel] });
 */
export async function inspectUndo(
  trajectory: Trajectory,
  options: Partial<Omit<UndoOptions, "actor">> = {},
): Promise<Undoing & { id?: string }> {
  const run = runOf(trajectory);
  checkOptions("inspectUndo", options, { id: TEXT, tools: TOOLS, toolCallIds: NAMED_CALLS }, "invalid-request");
  const tools = toolsByName(options.tools);
  const calls = sortedIds(options.toolCallIds);
  const state = await run.transact((draft) => {
    assertWhole(draft.state, run.runId);
    for (const toolCallId of calls ?? []) draft.call(toolCallId);
    return draft.state;
  });
  const known = options.id === undefined ? (calls ? undefined : state.undo) : undoRequestNamed(state, options.id);
  const request = known ?? { id: "", actor: "", requestedAt: 0, callCount: state.callCount, calls };
  return { ...(await describeUndo(run, state, request, tools)), ...(known && { id: known.id }) };
}

const sortedIds = (ids: readonly string[] | undefined) => ids && [...new Set(ids)].sort();

async function describeUndo(
  run: Run,
  state: RunState,
  request: UndoRequest,
  tools: Map<string, Tool>,
): Promise<Undoing> {
  const hasEnded = lookUp(state.endedUndos, request.id) !== undefined;
  const status = !hasEnded ? "waiting" : request.stop ? "stopped" : "undone";
  const { reason } = await run.load(request.stop?.payload);

  function statusOf(call: Call): UndoneCall["status"] {
    if (call.id === request.stop?.call) return "stopped";
    if (isUndone(call)) return "undone";
    if (isUnstarted(call) || endedWithNoEffect(call)) return "cancelled";
    const hasNoUndo = tools.has(call.tool) && !tools.get(call.tool)?.undo;
    return status === "undone" || call.keptBy === request.id || call.result?.holder || hasNoUndo ? "kept" : "pending";
  }

  const isCancelled = ({ ending }: Call) => ending?.kind === "CANCELLATION" && ending.undoRequest === request.id;
  const effects = Array.from(idsIn(state.effects), (id) => callNamed(state, id));
  const others = oldestFirst(state.calls).filter((call) => !isFinished(call) || isCancelled(call));
  const calls = [...new Set([...others, ...effects])]
    .filter((call) => covers(request, call))
    .map(
      (call): UndoneCall => ({
        toolCallId: call.id,
        tool: call.tool,
        status: statusOf(call),
        ...(call.undo && { undoCallId: call.undo.callId }),
        ...(call.result?.holder && { duplicateOf: { ...call.result.holder } }),
        ...(call.id === request.stop?.call && reason !== undefined && { reason }),
      }),
    );
  for (const toolCallId of request.calls ?? []) {
    const { id, tool } = findCall(state, toolCallId) as Call;
    if (id !== toolCallId)
      calls.push({ toolCallId, tool, status: "kept", duplicateOf: { runId: run.runId, toolCallId: id } });
  }
  return { status, calls };
}
