import { mayDecide } from "../control/approval.ts";
import type { RunDraft } from "../runtime/run-draft.ts";
import { type Call, hasDoubt } from "../trajectory/call.ts";
import type { Command } from "../trajectory/node.ts";
import { noteJson } from "../trajectory/payload.ts";
import { type Action, approvalRequestOf } from "./action.ts";
import { admit, type Sighting } from "./admission.ts";
import { askPolicy } from "./ask-policy.ts";
import { objectionTo } from "./authenticate.ts";
import type { BareOutcome } from "./outcome.ts";
import type { Visit } from "./visit.ts";

/** What policy and the approval, taken together, say about starting an action now. */
export interface Ruling {
  is: "granted" | "needs-approval" | "refused";
  action: Action;
  askedAt: number;
  /** The nodes that record it. */
  commands: Command[];
  reason: string;
}

export async function authorize({ run, principal, facts }: Visit, action: Action): Promise<Ruling> {
  const { call } = action;
  const asker = {
    toolCallId: call.id,
    principal: call.principal,
    facts: principal === call.principal ? facts : undefined,
  };
  const { node, reason } = await askPolicy(run, action, asker);
  const ruling = { action, askedAt: run.now(), commands: [node], reason };
  if (node.decision !== "require-approval") return { is: node.decision === "allow" ? "granted" : "refused", ...ruling };

  const answer = call.approval?.answer;
  // Nobody could answer a request while an attempt is in doubt, so it would only expire.
  if (!answer) return { is: "needs-approval", ...ruling, commands: hasDoubt(call) ? [] : [node] };

  // Built from the call, so that a signature copied from another call or run fails.
  const { decision, actor, expiresAt, proof } = answer;
  const signed = {
    tenant: run.tenant,
    runId: run.id,
    toolCallId: call.id,
    actionDigest: call.digest,
    decision,
    actor,
    expiresAt,
    proof,
  };
  const objection = mayDecide(actor, node.approvers)
    ? await objectionTo(run.engine, signed)
    : { reason: `policy no longer lets ${actor} approve it`, isCertain: true };
  if (!objection) return { is: "granted", ...ruling };

  const why = `The approval cannot be used: ${objection.reason}.`;
  if (!objection.isCertain) return { is: "refused", ...ruling, commands: [], reason: why };
  const voided: Command = { kind: "APPROVAL_VOIDED", call: call.id, payload: run.payload({ reason: noteJson(why) }) };
  return { is: "refused", ...ruling, commands: [voided, node], reason: `${why} Ask again for a new request.` };
}

/** Admits the visit and, if the ruling is still about the call as it now stands, records it. */
export function applyRuling(draft: RunDraft, visit: Visit, ruling: Ruling): { seen: Sighting; stands: boolean } {
  const seen = admit(draft, visit);
  const isFresh = draft.view.now - ruling.askedAt <= visit.run.engine.leaseMs;
  const stands = isFresh && seen.is === "startable" && isSameAction(seen.call, ruling.action.call);
  if (stands) for (const command of ruling.commands) draft.apply(command);
  return { seen, stands };
}

function isSameAction(now: Call, then: Call): boolean {
  return (
    now.id === then.id &&
    now.digest === then.digest &&
    now.key === then.key &&
    now.approval?.answer?.proof === then.approval?.answer?.proof
  );
}

/** Records a ruling that does not let the call start. */
export async function withhold(visit: Visit, ruling: Ruling): Promise<BareOutcome | Sighting> {
  const { seen, stands } = await visit.run.transact((draft) => {
    const applied = applyRuling(draft, visit, ruling);
    return applied.stands ? { seen: admit(draft, visit), stands: true } : applied;
  });
  if (!stands || seen.is !== "startable") return seen;
  const { call } = seen;
  if (hasDoubt(call)) return { status: "blocked", blockedBy: seen.inDoubt };
  if (ruling.is === "refused" || !call.approval) return { status: "denied", reason: ruling.reason, retryable: true };
  return {
    status: "awaiting-approval",
    request: await approvalRequestOf(visit.run, { ...ruling.action, call }, call.approval),
  };
}
