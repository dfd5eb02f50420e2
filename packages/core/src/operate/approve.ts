import { type SignApprovalOptions, signApproval } from "../adapters/ed25519.ts";
import { authenticate } from "../call/steps/authenticate.ts";
import { approvalRequestOf, loadInput } from "../call/steps/load-input.ts";
import { OncewardError } from "../errors/onceward-error.ts";
import {
  argsOf,
  argumentOrder,
  canonicalJson,
  digestOfInput,
  orderAfterEdit,
  parseInput,
  sealOf,
} from "../format/digest.ts";
import type { Command } from "../format/node.ts";
import { payloadOf } from "../format/payload.ts";
import { toStrictJson } from "../format/strict-json.ts";
import { isName } from "../format/validate-node.ts";
import { type ApprovalDecision, isApprovalDecision } from "../ports/approval.ts";
import { isSameData, rejected, requestAnswered, signatureNode } from "../rules/approval.ts";
import { whyNotEditable } from "../rules/edit.ts";
import { checkId } from "../runtime/option-checks.ts";
import type { Run, RunDraft } from "../runtime/run.ts";
import { runOf, type Trajectory } from "../runtime/trajectory.ts";
import type { Call } from "../state/call.ts";
import { type Receipt, receiptOf } from "../state/receipt.ts";

/**
 * Verifies an approver's decision and records it. It starts nothing: ask for the call again, or `resume` the run.
 * The decision that completes or denies a request stands, and submitting one again is harmless. Any other throws
 * `approval-rejected`.
 *
 * @example
 * await submitApproval(run, signApproval(request, { decision: "approve", actor: "lead", privateKey }));
 */
export async function submitApproval(trajectory: Trajectory, decision: ApprovalDecision): Promise<Receipt> {
  const run = runOf(trajectory);
  const refusal = (why: string) => new OncewardError("approval-rejected", `This decision was not recorded: ${why}.`);
  const signed = copyOf(decision, run);
  if (!isApprovalDecision(signed)) throw refusal("it is malformed. Pass what signApproval returned, whole");
  if (signed.tenant !== run.tenant || signed.runId !== run.runId)
    throw refusal("it is for another run. Submit it to that one");
  const { groups, objection } = await authenticate(run.engine, signed);
  if (objection) throw refusal(objection.reason);

  const { toolCallId } = signed;
  const payload = run.note(signed.reason);
  const applyEdit = signed.edit && (await prepareEdit(run, signed, signed.edit));
  return run.transact((draft) => {
    const call = draft.call(toolCallId);
    if (call.id !== toolCallId) throw refusal("it names a duplicate. Sign the request as it was given");
    if (!applyEdit || applyEdit(draft)) draft.apply({ ...signatureNode(call, signed, groups), payload });
    return receiptOf(draft.call(toolCallId), draft.view);
  });
}

/** What {@link decideApproval} takes: the answer, and what its person was shown. */
export interface DecideApprovalOptions extends SignApprovalOptions {
  actionDigest: string;
  /** The request's `overBudget`, if it had one. */
  overBudget?: readonly string[] | undefined;
}

/**
 * Signs and submits the decision of someone whom the host has signed in, unless the request has changed since they saw it.
 *
 * @example
 * await decideApproval(run, toolCallId, { actionDigest, decision: "approve", actor: user.email, issuer: "shop", privateKey });
 */
export async function decideApproval(
  trajectory: Trajectory,
  toolCallId: string,
  options: DecideApprovalOptions,
): Promise<Receipt> {
  const run = runOf(trajectory);
  checkId("toolCallId", toolCallId, run.engine.limits);
  const { actionDigest, overBudget, ...answer } = options ?? {};
  const call = await run.transact((draft) => draft.call(toolCallId));
  // The same edit again, as after a double click.
  const isRepeat =
    answer.args !== undefined && call.edit?.from === actionDigest && call.edit.signature?.actor === answer.actor;
  requestAnswered(call, isRepeat ? call.digest : actionDigest);
  const request = await approvalRequestOf(run, call, await loadInput(run, call));
  if (!isSameData(request.overBudget, overBudget))
    throw rejected(call, "the request has changed, over a budget. Show it again");
  const signed = signApproval(request, answer);
  if (isRepeat && signed.edit) throw rejected(call, "it has been edited since. Show it again");
  return submitApproval(trajectory, signed);
}

/** So that what is recorded is what was verified. */
function copyOf(decision: ApprovalDecision, run: Run): unknown {
  try {
    const { edit, ...signed } = { ...decision };
    const copy = (value: unknown) => value && toStrictJson(value, "decision", run.engine.limits).value;
    const { groups, overBudget } = signed;
    return {
      ...signed,
      ...(groups && { groups: copy(groups) }),
      ...(overBudget && { overBudget: copy(overBudget) }),
      ...(edit && { edit: copy(edit) }),
    };
  } catch {
    return undefined;
  }
}

/** Stores the edited arguments. The function that it returns adds the edit to a draft, and says whether that is news. */
async function prepareEdit(
  run: Run,
  signed: ApprovalDecision,
  { from, args, salt }: NonNullable<ApprovalDecision["edit"]>,
) {
  const isDone = (call: Call) => call.edit?.signature?.proof === signed.proof;
  const call = await run.transact((draft) => draft.call(signed.toolCallId));
  if (isDone(call)) return () => false;
  if (args === undefined || !isName(salt))
    throw rejected(call, "its edit is incomplete. Pass what signApproval returned, whole");
  const before = parseInput(await loadInput(run, call));

  function check(now: Call): void {
    const fault = whyNotEditable(now, from, before.args, args);
    if (fault) throw rejected(now, fault);
  }
  check(call);
  const members = {
    args,
    dates: before.dates,
    order: orderAfterEdit(argumentOrder(before), args),
    facts: before.facts,
  };
  const input = payloadOf(
    salt as string,
    Object.fromEntries(Object.entries(members).map(([name, value]) => [name, JSON.stringify(value)])),
  );
  const digest = digestOfInput(call, run.tenant, input.line);
  if (digest !== signed.actionDigest) throw rejected(call, "its arguments are not the ones that were signed");
  try {
    argsOf(parseInput(input.line));
  } catch {
    throw rejected(call, "a date must stay a date, written as 2027-01-31T00:00:00.000Z");
  }

  const seal = sealOf(call.tool, canonicalJson(args));
  const command: Command = { kind: "EDIT", call: call.id, from, digest, seal, payload: await run.store(input) };
  return (draft: RunDraft) => {
    if (isDone(draft.call(call.id))) return false;
    check(draft.call(call.id));
    return draft.apply(command);
  };
}
