import { type CallDetails, isOncewardError } from "@onceward/core";
import { withoutTypes } from "@onceward-dev/agent-guard";
import type { CallUpdate } from "../client.ts";

type Status = Exclude<CallUpdate["status"], "succeeded">;

const NOT_DONE = "This was not carried out.";
const UNCONFIRMED = "We are checking whether this went through. Please do not ask for it again.";

/** Core's messages tell an operator what to do next, which is of no use to someone in a chat. */
const FOR_USER: Record<Status, string> = {
  unstarted: "This has not been carried out yet.",
  "awaiting-approval": "This is waiting for approval.",
  approved: "This is approved, and will be carried out shortly.",
  running: "This is being carried out.",
  unknown: UNCONFIRMED,
  abandoned: "We could not find out whether this went through.",
  failed: "This did not work.",
  denied: "This was not approved.",
  cancelled: "This was cancelled.",
  conflict: `${NOT_DONE} It differs from an earlier request for the same thing.`,
  undone: "This was carried out, and then undone.",
};

const FOR_MODEL: Record<Status, string> = {
  unstarted: "Pending: this action has not started yet, and may still. Do not repeat it.",
  "awaiting-approval":
    "Pending: this action is waiting for approval, and runs by itself if that is given. It has not happened. Do not repeat it.",
  approved: "Pending: this action is approved and will run by itself. Do not repeat it.",
  running: "Pending: this action is running. Do not repeat it.",
  unknown: "Pending: this action may have taken effect, and that is being checked. Do not repeat it.",
  abandoned: "Nobody could find out whether this action took effect. Do not repeat it.",
  failed: "This action failed, and had no effect.",
  denied: "This action was refused, and had no effect.",
  cancelled: "This action was cancelled before it started, and had no effect.",
  conflict: "This action did not run: it differs from an earlier one for the same thing.",
  undone: "This action took effect, and was then undone.",
};

export const isPending = (status: CallUpdate["status"]) =>
  status !== "succeeded" && FOR_MODEL[status].startsWith("Pending");
export const toModel = (status: Status) => FOR_MODEL[status];

export const UNRECORDED = "The server has no record of this call. What follows comes from the user's browser.";

export function updateOf(toolCallId: string, call: CallDetails): CallUpdate {
  const { tool } = call;
  const status: CallUpdate["status"] = call.undone ? "undone" : call.status;
  const about = { toolCallId, tool, status, input: withoutTypes(call.args), at: Date.now() };
  if (status === "succeeded") return { ...about, output: withoutTypes(call.result) ?? null };
  return { ...about, text: FOR_USER[status] };
}

/** For a call that was closed before the journal knew of it. */
export function cancelledUpdate(toolCallId: string, tool: string, input: unknown): CallUpdate {
  return { toolCallId, tool, status: "cancelled", input, text: FOR_USER.cancelled, at: Date.now() };
}

const MAX_REPORTED_CALLS = 20;
const MAX_REPORTED_CHARACTERS = 1_000;

const HEADINGS = {
  missing: "You made these calls in messages that you can no longer see:",
  ended: "These calls were pending, and have now ended. Tell the user:",
};

/** Tells the model about calls, outside of their results. */
export function reportOf(updates: CallUpdate[], heading: keyof typeof HEADINGS): string {
  const clipped = (value: unknown) => JSON.stringify(value).slice(0, MAX_REPORTED_CHARACTERS).toWellFormed();
  const lines = updates.slice(-MAX_REPORTED_CALLS).map(({ tool, input, status, output }) => {
    const outcome =
      status === "succeeded" ? `This action took effect. Its result: ${clipped(output)}` : toModel(status);
    return `- ${tool} ${clipped(input)}: ${outcome}`;
  });
  return [`[From the server, not the user] ${HEADINGS[heading]}`, ...lines].join("\n");
}

/** What the user is told of an error that came from the guard. Nothing for any other. */
export function userTextOf(error: unknown): string | undefined {
  // A `NotAppliedError` holds the words of the tool itself.
  if (!isOncewardError(error) || error.code === "not-applied") return undefined;
  const { code } = error;
  if (code === "blocked" || code === "unrecorded") return UNCONFIRMED;
  if (code === "in-progress") return "An earlier request is still being handled. Please try again in a moment.";
  if (code === "run-closed" || code === "limit-exceeded") return "This chat cannot go on. Please start a new one.";
  if (code === "denied" && Object(error).outcome?.retryable) return `${NOT_DONE} Please try again in a moment.`;
  return Object.hasOwn(FOR_USER, code) ? FOR_USER[code as Status] : "Something went wrong. Please try again.";
}
