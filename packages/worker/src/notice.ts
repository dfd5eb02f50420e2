import type { CallStatus, Json } from "@onceward/core";

export const NOTICE_TYPES = ["approval-needed", "unknown", "stalled", "settled"] as const;

/** `stalled`: nothing will move the call without a person. `settled`: its wait has ended, so its agent can go on. */
export type NoticeType = (typeof NOTICE_TYPES)[number];

/** News of one call. It may be late or repeated, so read the call before you act on it. */
export interface Notice {
  /** The same in every delivery of this notice, from any worker and to any sender. */
  id: string;
  type: NoticeType;
  tenant: string;
  runId: string;
  toolCallId: string;
  tool: string;
  /** Where the call stood when the notice was made. */
  status: CallStatus;
  /** When the wait began or, for `stalled` and `settled`, when a worker noticed. In epoch milliseconds. */
  at: number;
  principal?: string;
  /** On `settled`: the call succeeded, and has been undone. */
  undone?: true;
  /** Why the call has stopped. It quotes no argument, result or error. */
  reason?: string;
  /** What a person can do about it. */
  nextStep?: string;
  /** When the request for approval expires. */
  expiresAt?: number;
  /** Only for a sender with `includeArgs`: the call's arguments at the time of delivery. */
  args?: Json;
}
