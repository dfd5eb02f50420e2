import { isWrite } from "../action/effect-class.ts";
import { isLarge } from "../journal/payload-store.ts";
import type { RunDraft } from "../runtime/run-draft.ts";
import { type Call, isUnstarted } from "../trajectory/call.ts";
import { assertWhole } from "../trajectory/decide.ts";
import { sealedCall } from "../trajectory/evolve-call.ts";
import { identify } from "../trajectory/identity.ts";
import { blockersOf, hasPendingWrite, isLive } from "../trajectory/liveness.ts";
import { type Standing, standingOf } from "../trajectory/standing.ts";
import type { BareOutcome } from "./outcome.ts";
import type { Proposal } from "./proposal.ts";
import { permitFor, type Visit } from "./visit.ts";

/** What a visit found when it last looked at its run. */
export type Sighting =
  | (Standing & { call: Call })
  | { is: "turned-away"; outcome: BareOutcome }
  /** The call is another principal's, and policy has yet to let this one join it. */
  | { is: "foreign"; call: Call }
  /** The call is new, and its large arguments have to be stored first. */
  | { is: "unstored"; proposal: Proposal };

/**
 * Binds a visit to its call, by sealing it or joining a twin, and says where that stands. Every transaction of a visit
 * begins here, because the run may have changed since the one before.
 */
export function admit(draft: RunDraft, visit: Visit): Sighting {
  const { arrival, principal, proposal, progress, signal } = visit;
  const { toolCallId } = arrival;
  assertWhole(draft.state, visit.run.id);

  let identity = identify(draft.state, arrival, draft.view.now);
  // A call whose approval has expired has ended with no effect, and so is nobody's twin.
  while ("call" in identity && draft.apply({ kind: "APPROVAL_EXPIRED", call: identity.call.id })) {
    identity = identify(draft.state, arrival, draft.view.now);
  }
  if (identity.is === "conflict")
    return { is: "turned-away", outcome: { status: "conflict", reason: identity.reason } };
  if (identity.is === "new") {
    if (visit.invalid) return { is: "turned-away", outcome: { status: "failed", error: visit.invalid } };
    if (proposal && isLarge(proposal.payload) && !progress.storedInput) return { is: "unstored", proposal };
    if (proposal) draft.apply(progress.storedInput ? { ...proposal, payload: progress.storedInput } : proposal);
  } else {
    const { call } = identity;
    if (call.principal !== principal && progress.vettedFor !== call.id) return { is: "foreign", call };
    if (identity.is === "twin") draft.apply({ kind: "DUPLICATE", call: toolCallId, of: call.id, principal });
  }

  let call = draft.call(toolCallId);
  // A caller that only joined the call gives up its wait, and not the call.
  const isOwn = call.id === toolCallId && call.principal === principal;
  if (signal?.aborted && isOwn && isUnstarted(call) && !isLive(call, draft.view)) {
    draft.apply({ kind: "CANCELLATION", call: call.id, actor: "caller" });
    call = draft.call(toolCallId);
  }
  const standing = standingOf(draft.state, call, draft.view, permitFor(visit));
  return signal?.aborted && standing.is === "startable" ? { is: "busy", call } : { call, ...standing };
}

export function look(visit: Visit): Promise<Sighting> {
  return visit.run.transact((draft) => admit(draft, visit));
}

/**
 * Guesses, with no I/O, that a plain call is new and free to start, so that its seal can share a record with its start.
 * A wrong guess costs one more question to policy, since the start's transaction admits the call again.
 */
export function guessNew({ run, tool, arrival, proposal, signal }: Visit): Sighting | undefined {
  if (!proposal || tool.key || tool.concurrency || signal?.aborted || isLarge(proposal.payload)) return undefined;
  const state = run.lastKnown;
  const view = run.view();
  if (identify(state, arrival, view.now).is !== "new") return undefined;
  if (isWrite(tool.effect) && (blockersOf(state, view).length > 0 || hasPendingWrite(state, view))) return undefined;
  return { is: "startable", inDoubt: [], call: sealedCall(proposal, state.callCount, view.now) };
}
