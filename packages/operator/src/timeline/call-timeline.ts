import type { AttemptReceipt, CallStatus, Receipt } from "@onceward/core";
import type { InboxItem } from "../inbox.ts";
import { tellApprovals } from "./approval-moments.ts";
import type { Moment, Phase } from "./moment.ts";

/** A stretch of one phase. One that is still going on has no `to`. */
export interface Span {
  phase: Exclude<Phase, "ended">;
  from: number;
  to?: number;
  attempt?: number;
}

export interface CallTimeline extends Receipt {
  need?: InboxItem;
  /** Its request ran out, which a receipt shows only as denied. */
  expired?: true;
  moments: Moment[];
  spans: Span[];
}

const REPORTS: Moment["kind"][] = ["NOT_STARTED", "RESULT", "OBSERVATION", "FAILURE", "UNKNOWN"];

const PRESENT_PHASE: Partial<Record<CallStatus, Span["phase"]>> = {
  unstarted: "waiting",
  approved: "waiting",
  "awaiting-approval": "approval",
  running: "running",
  unknown: "unknown",
};

/** Adds to the recorded moments those that only the clock shows. */
export function callTimeline(
  receipt: Receipt,
  need: InboxItem | undefined,
  recorded: Moment[],
  now: number,
): CallTimeline {
  const moments = withDismissals(tellApprovals(recorded, receipt));
  for (const attempt of receipt.attempts) addSilence(moments, attempt, receipt, now);
  const { approval, status } = receipt;
  if (status === "denied" && approval && moments.every(({ begins }) => begins !== "ended")) {
    const text = "The time for approval and start ran out";
    moments.push({ at: approval.expiresAt, kind: "APPROVAL_EXPIRED", text, begins: "ended" });
  }
  const present = need?.kind === "unknown" ? "unknown" : PRESENT_PHASE[status];
  const expired = (status === "denied" && moments.some(({ kind }) => kind === "APPROVAL_EXPIRED")) || undefined;
  return { ...receipt, need, expired, moments, spans: spansOf(moments, present) };
}

/** To cancel a call that has already ended only takes it off the pending list. */
function withDismissals(moments: Moment[]): Moment[] {
  const end = moments.findIndex(({ kind }) => kind === "APPROVAL_EXPIRED" || kind === "UNDO_STOPPED");
  return moments.map((moment, index) =>
    end >= 0 && index > end && moment.kind === "CANCELLATION"
      ? { ...moment, text: moment.text.replace("Cancelled", "Dismissed") }
      : moment,
  );
}

/** A crash writes nothing. It shows as a lease that ran out with no report from the worker. */
function addSilence(moments: Moment[], { attempt, leaseExpiresAt }: AttemptReceipt, call: Receipt, now: number): void {
  const isWrite = call.effect === "IDEMPOTENT_WRITE" || call.effect === "NON_IDEMPOTENT_WRITE";
  const own = (moment: Moment) => moment.attempt === attempt;
  const reported = moments.some((each) => own(each) && REPORTS.includes(each.kind) && each.at <= leaseExpiresAt);
  // The end of a read goes unrecorded once the call is over, so its silence means nothing.
  if (reported || leaseExpiresAt > now || (!isWrite && call.status !== "unstarted")) return;

  const next = moments.findIndex((each) => each.at > leaseExpiresAt || (own(each) && each.kind === "RESOLUTION"));
  moments.splice(next < 0 ? moments.length : next, 0, {
    at: Math.min(leaseExpiresAt, moments[next]?.at ?? Infinity),
    kind: "SILENT",
    text: `Attempt ${attempt} went silent: its worker crashed, froze or lost the store`,
    attempt,
    begins: isWrite ? "unknown" : "waiting",
  });
}

function spansOf(moments: Moment[], present: Span["phase"] | undefined): Span[] {
  const spans: Span[] = [];
  let open: Span | undefined;
  for (const [index, { at, kind, begins, attempt }] of moments.entries()) {
    if (!begins) continue;
    // After a start, a cancellation is only a request.
    const awaitsOutcome = present !== undefined || moments.slice(index + 1).some((later) => later.attempt);
    if (kind === "CANCELLATION" && awaitsOutcome) continue;
    if (begins === open?.phase && begins !== "running") continue;
    if (open) open.to = at;
    open = begins === "ended" ? undefined : { phase: begins, from: at, attempt };
    if (open) spans.push(open);
  }

  // With attempts side by side the last moment can mislead, so the receipt has the last word.
  if (open?.phase === present) return spans;
  const lastAt = moments.at(-1)?.at ?? 0;
  if (open) open.to = lastAt;
  return present ? [...spans, { phase: present, from: lastAt }] : spans;
}
