import { budgetHash } from "../format/digest.ts";
import type { Command } from "../format/node.ts";
import { noteJson, type Payload, type PayloadMembers } from "../format/payload.ts";
import { sha256 } from "../format/sha256.ts";
import type { Budget } from "../ports/policy.ts";
import { type BudgetState, budgetAt, entryOf } from "../state/budget.ts";
import { type Call, hasDoubt, isUnstarted, type Reservation } from "../state/call.ts";
import { popped } from "../state/heap.ts";
import { isFarAhead, isLive, type Viewpoint } from "../state/liveness.ts";
import { lookUp } from "../state/persistent-map.ts";
import { type Authorization, denial, requestNodes } from "./authorization.ts";
import type { RuleContext } from "./decide.ts";

/** What one call asks of one budget. */
export interface Claim extends Budget {
  hash: string;
  /** A person has let the call exceed it. */
  mayExceed: boolean;
}

/** A budget that has no room for a claim. */
export interface Shortfall {
  claim: Claim;
  left: number;
  /** When its next amount stops counting. */
  freesAt: number | undefined;
}

const MIN_TIME_TO_START_MS = 2_000;
// A stream restates its oldest amounts once it holds this many more nodes than twice what counts.
const SLACK_NODES = 32;

export function claimsOf({ call, answer }: Authorization, tenant: string): Claim[] {
  return (answer.budgets ?? []).map(({ name, amount, limit, windowMs }) => {
    const hash = budgetHash(tenant, name);
    return {
      name,
      amount,
      limit,
      windowMs,
      hash,
      mayExceed: !!answer.mayExceed && !!call.overBudget?.budgets.includes(hash),
    };
  });
}

/** The node that must announce a new reservation, unless the call's last one is for these claims and has time left. */
export function announcementOf(
  call: Call,
  claims: Claim[],
  { now, leaseMs }: RuleContext,
): Command<"RESERVING"> | undefined {
  const terms = sha256(JSON.stringify(claims.map(({ name: _name, ...claim }) => claim)));
  // An amount counts from the end of this time, so a short window gets a short one, unless that has just run out.
  const shortMs = Math.min(
    leaseMs,
    Math.max(MIN_TIME_TO_START_MS, Math.min(...claims.map(({ windowMs }) => windowMs)) / 10),
  );
  const last = call.reservation;
  if (last?.status === "pending" && last.terms === terms && now < last.startBy - shortMs / 4) return undefined;
  const startBy = Math.ceil(now + (last?.status === "pending" || last?.status === "used" ? leaseMs : shortMs));
  return {
    kind: "RESERVING",
    call: call.id,
    serial: (last?.serial ?? 0) + 1,
    startBy,
    terms,
    budgets: claims.map(({ hash }) => hash),
  };
}

/** Gives a call's amounts up, in the one place where that competes with its start. */
export function voidingOf({ id, reservation }: Call): Command[] {
  return reservation ? [{ kind: "RESERVATION_VOIDED", call: id, serial: reservation.serial }] : [];
}

/** Its worker is gone, or it would have started or reserved again. */
export function isReservationOrphaned({ reservation }: Call, { now, leaseMs }: RuleContext): boolean {
  return (
    reservation?.status === "pending" &&
    (now >= reservation.startBy + leaseMs || isFarAhead(reservation.startBy - leaseMs, now))
  );
}

export function mayVoid(call: Call, view: Viewpoint): boolean {
  const status = call.reservation?.status;
  return (status === "pending" || status === "used") && isUnstarted(call) && !isLive(call, view);
}

/** Where the next node of a budget's stream goes, and when. */
interface Place {
  now: number;
  position: number;
}

/** The node that reserves a claim in place of the call's earlier amount; nothing if that is done; or why it cannot be. */
export function decideClaim(
  budget: BudgetState,
  runId: string,
  call: Call,
  claim: Claim,
  place: Place,
): Command<"RESERVATION"> | Shortfall | undefined {
  const { serial, startBy } = call.reservation as Reservation;
  const state = budgetAt(budget, place.now);
  const holding = { holderRun: runId, holderCall: call.id };
  const earlier = entryOf(state, holding);
  if (earlier && earlier.serial >= serial) return undefined;

  // An attempt in doubt may have spent the earlier amount.
  const kept = hasDoubt(call) ? earlier : undefined;
  const amount = Math.max(claim.amount, kept?.amount ?? 0);
  const left = BigInt(claim.limit) - state.spent + BigInt(earlier?.amount ?? 0);
  if (left < amount && !claim.mayExceed)
    return { claim, left: left > 0 ? Number(left) : 0, freesAt: nextExpiry(state) };
  const until = Math.max(startBy + claim.windowMs, kept?.until ?? 0);
  return {
    kind: "RESERVATION",
    ...holding,
    serial,
    from: fromOf(state, place),
    amount,
    limit: claim.limit,
    until,
    position: place.position,
  };
}

/** A release never frees what a later reservation of the call has put in its place. */
export function decideRelease(
  budget: BudgetState,
  runId: string,
  call: Call,
  place: Place,
): Command<"RELEASE"> | undefined {
  const { serial } = call.reservation as Reservation;
  const state = budgetAt(budget, place.now);
  const holding = { holderRun: runId, holderCall: call.id };
  const entry = entryOf(state, holding);
  return entry && entry.serial <= serial
    ? { kind: "RELEASE", ...holding, serial, from: fromOf(state, place) }
    : undefined;
}

/** A rolling checkpoint: the oldest amount again, if too much that no longer counts lies between it and the end. */
export function restatementOf(budget: BudgetState, place: Place): Command<"RESERVATION"> | undefined {
  const state = budgetAt(budget, place.now);
  if (!state.byAge || state.nodes - state.byAge.order <= 2 * state.count + SLACK_NODES) return undefined;
  const { holderRun, holderCall, serial, amount, limit, until } = state.byAge.value;
  return {
    kind: "RESERVATION",
    holderRun,
    holderCall,
    serial,
    from: fromOf(state, place),
    amount,
    limit,
    until,
    position: place.position,
  };
}

const fromOf = (state: BudgetState, { position }: Place) => state.byAge?.value.position ?? position;

function nextExpiry(state: BudgetState): number | undefined {
  let heap = state.byExpiry;
  while (heap && lookUp(state.entries, heap.value)?.until !== heap.order) heap = popped(heap);
  return heap?.order;
}

/** What becomes of an authorized call that a budget has no room for: a denial, or a new request. */
export function overBudget(
  authorization: Authorization,
  tenant: string,
  shortfalls: Shortfall[],
  payload: (members: PayloadMembers) => Payload,
): Authorization {
  const { call, answer } = authorization;
  const reason = shortfalls.map(describeShortfall).join(" ");
  const note = payload({ reason: noteJson(reason) });
  if (hasDoubt(call)) return { ...authorization, verdict: "refused", commands: [], reason };
  if (!answer.mayExceed) return { ...authorization, verdict: "refused", commands: [denial(answer, note)], reason };

  const exceeded = claimsOf(authorization, tenant).filter(
    ({ hash, mayExceed }) => mayExceed || shortfalls.some(({ claim }) => claim.hash === hash),
  );
  const names = payload({ budgets: JSON.stringify(exceeded.map(({ name }) => name)) });
  const opening: Command = {
    kind: "OVER_BUDGET",
    call: call.id,
    budgets: exceeded.map(({ hash }) => hash),
    payload: names,
  };
  const commands = [opening, ...requestNodes({ ...answer, node: { ...answer.node, payload: note } })];
  return { ...authorization, verdict: "needs-approval", commands, reason };
}

function describeShortfall({ claim: { name, amount, limit }, left, freesAt }: Shortfall): string {
  const later = amount > limit || freesAt === undefined ? "" : ` More is freed at ${new Date(freesAt).toISOString()}.`;
  return `The budget ${JSON.stringify(name)} has ${left} of ${limit} left, and this call needs ${amount}.${later}`;
}
