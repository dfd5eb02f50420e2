import { OncewardError } from "../../errors/onceward-error.ts";
import { argumentOrder, digestOfInput, parseInput } from "../../format/digest.ts";
import type { ApprovalRequest } from "../../ports/approval.ts";
import type { Run } from "../../runtime/run.ts";
import { type Approval, approvalExpiry, type Call } from "../../state/call.ts";
import { progressOf } from "../../state/receipt.ts";

/** Refuses arguments that are not the ones in the call's digest, since an approval covers only the digest. */
export async function loadInput(run: Pick<Run, "tenant" | "loadLine">, call: Call): Promise<string> {
  const line = await run.loadLine(call.input);
  if (digestOfInput(call, run.tenant, line) === call.digest) return line;
  throw new OncewardError(
    "journal-corrupt",
    `The stored arguments of ${JSON.stringify(call.id)} do not match its digest, so it will not run. Find out who changed the journal.`,
  );
}

/** What to show an approver, for a call whose request is open. */
export async function approvalRequestOf(run: Run, call: Call, line: string): Promise<ApprovalRequest> {
  const approval = call.approval as Approval;
  const input = parseInput(line);
  const { reason } = await run.load(approval.reason);
  return {
    tenant: run.tenant,
    runId: run.runId,
    toolCallId: call.id,
    tool: call.tool,
    toolVersion: call.version,
    effect: call.effect,
    ...(call.principal !== undefined && { principal: call.principal }),
    args: input.args,
    argumentOrder: argumentOrder(input),
    seal: call.seal,
    salt: input.salt,
    actionDigest: call.digest,
    requestedAt: approval.requestedAt,
    expiresAt: approvalExpiry(call),
    ...(approval.approvers && { approvers: [...approval.approvers] }),
    ...progressOf(approval),
    ...(approval.editable && { editable: [...approval.editable] }),
    ...(call.edit?.signature && { editedBy: call.edit.signature.actor }),
    ...(call.overBudget && { overBudget: (await run.load(call.overBudget.payload)).budgets }),
    ...(reason !== undefined && { reason }),
  };
}
