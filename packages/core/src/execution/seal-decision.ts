import { EffectClass } from "../action/effect-class.ts";
import { OncewardError } from "../errors/onceward-error.ts";
import { isLarge } from "../journal/payload-store.ts";
import { runOf, type Trajectory } from "../runtime/open-trajectory.ts";
import { ANYTHING, checkOptions, required, TEXT } from "../runtime/option-checks.ts";
import type { RunDraft } from "../runtime/run-draft.ts";
import type { Call } from "../trajectory/call.ts";
import { assertWhole } from "../trajectory/decide.ts";
import { callOfSeal, isSpent } from "../trajectory/identity.ts";
import { defineTool } from "./define-tool.ts";
import { OutcomeError } from "./outcome-error.ts";
import { propose, sealArguments } from "./proposal.ts";

const CHECKS = { tool: required(TEXT), args: required(ANYTHING) };

/**
 * Records the decision to call a tool, and returns its seal: the hex SHA-256 of the RFC 8785 form of `decision`.
 * The same decision again names the same call, unless that one ended with no effect or is a committed read.
 *
 * **The default class, `PURE`, protects nothing**: such a call runs again after a crash. Name the class of every write.
 */
export async function sealDecision(
  trajectory: Trajectory,
  decision: { tool: string; args: unknown },
  effect: EffectClass = EffectClass.PURE,
): Promise<string> {
  const run = runOf(trajectory);
  checkOptions("sealDecision", decision, CHECKS, "invalid-request");
  const tool = defineTool({ name: decision.tool, effect, execute() {} });
  const args = sealArguments(run, tool.name, decision.args);
  const toolCallId = run.engine.environment.randomUUID();
  const proposal = propose(run, tool, args, { toolCallId, principal: trajectory.principal });

  function isSealed(draft: RunDraft): boolean {
    assertWhole(draft.state, run.id);
    const call = callOfSeal(draft.state, args.seal);
    if (!call || isSpent(call) || draft.apply({ kind: "APPROVAL_EXPIRED", call: call.id })) return false;
    if (call.effect === effect) return true;
    const reason = `This decision is sealed as ${call.effect}. Seal it with that class again.`;
    throw new OutcomeError({ status: "conflict", reason, toolCallId: call.id });
  }

  if (isLarge(proposal.payload) && (await run.transact(isSealed))) return args.seal;
  const payload = await run.store(proposal.payload);
  await run.transact((draft) => isSealed(draft) || draft.apply({ ...proposal, payload }));
  return args.seal;
}

export function requireSealed({ state, view }: RunDraft, seal: string): Call {
  assertWhole(state, view.runId);
  const call = typeof seal === "string" ? callOfSeal(state, seal) : undefined;
  if (call) return call;
  throw new OncewardError(
    "unknown-call",
    `The run ${JSON.stringify(view.runId)} has no such seal. Pass what sealDecision returned for it.`,
  );
}
