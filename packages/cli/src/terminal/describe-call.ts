import type { CallReview } from "@onceward-dev/operator";
import { relativeTime, visibleJson } from "@onceward-dev/operator/text";
import { fields, styled, timestamp } from "./print.ts";

/** A call with its arguments whole. They come first, so that long ones cannot push the rest off the screen. */
export function describeCall(call: CallReview): string {
  const { request } = call;
  const facts = fields({
    Tool: `${call.tool} (version ${call.toolVersion}, ${call.effect})`,
    Tenant: call.tenant,
    Run: call.runId,
    Call: call.toolCallId,
    Status: call.status,
    "Asked by": call.principal,
    "Policy says": request?.reason,
    Approvers: request?.approvers?.join(", "),
    Expires: request && `${timestamp(request.expiresAt)} (${relativeTime(request.expiresAt, Date.now())})`,
    Voided: call.voided,
    "Last error": call.error?.message,
    "Idempotency key": call.idempotencyKey,
    Digest: call.actionDigest,
  });
  const section = (title: string, value: unknown) =>
    value === undefined ? [] : [`${styled("bold", title)}\n${visibleJson(value)}`];
  return [...section("Arguments", call.args), ...section("Result", call.result), facts].join("\n\n");
}
