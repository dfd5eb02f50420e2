import type { CallReview } from "@onceward-dev/operator";
import {
  approversOf,
  budgetWords,
  callStatusWord,
  changesBetween,
  progressOf,
  relativeTime,
  visibleJson,
} from "@onceward-dev/operator/text";
import { fields, safe, styled, timestamp } from "./print.ts";

/** A call with its arguments whole. They come first, so that long ones cannot push the rest off the screen. */
export function describeCall(call: CallReview): string {
  const { request } = call;
  const facts = fields({
    Tool: `${call.tool} (version ${call.toolVersion}, ${call.effect})`,
    Tenant: call.tenant,
    Run: call.runId,
    Call: call.toolCallId,
    Status: callStatusWord(call),
    "Asked by": call.principal,
    "Policy says": request?.reason,
    Approvers: request && approversOf(request),
    Progress: request && progressOf(request),
    Editable: request?.editable?.join(", "),
    "Over budget": call.budgets?.map(budgetWords).join("; "),
    Expires: request && `${timestamp(request.expiresAt)} (${relativeTime(request.expiresAt, Date.now())})`,
    Voided: call.voided,
    "Last error": call.error?.message,
    "Idempotency key": call.idempotencyKey,
    Digest: call.actionDigest,
  });
  const section = (title: string, value: unknown) =>
    value === undefined ? [] : [`${styled("bold", title)}\n${visibleJson(value)}`];
  const edit = call.editedBy ? [describeEdit(safe`Edited by ${call.editedBy}`, call.originalArgs, call.args)] : [];
  return [...section("Arguments", call.args), ...edit, ...section("Result", call.result), facts].join("\n\n");
}

/** What an edit changes, each value whole. */
export function describeEdit(title: string, before: unknown, after: unknown): string {
  const lines = changesBetween(before, after).flatMap((change) => [
    ...(change.before === undefined ? [] : [styled("red", safe`- ${change.name}: ${change.before}`)]),
    ...(change.after === undefined ? [] : [styled("green", safe`+ ${change.name}: ${change.after}`)]),
  ]);
  return [styled("bold", title), ...(lines.length > 0 ? lines : ["Nothing changes."])].join("\n");
}
