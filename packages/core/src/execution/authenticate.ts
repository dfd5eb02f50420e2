import type { ApprovalDecision } from "../control/approval.ts";
import { messageOf } from "../errors/message-of.ts";
import type { Engine } from "../runtime/engine.ts";
import { withDeadline } from "../time/deadline.ts";

/** Why a decision does not count. `isCertain` is false when the authenticator could not be asked. */
export interface Objection {
  reason: string;
  isCertain: boolean;
}

/** Nothing, if the decision is authentic. Never throws. */
export async function objectionTo(engine: Engine, decision: ApprovalDecision): Promise<Objection | undefined> {
  const { authenticator, environment, limits } = engine;
  if (!authenticator) {
    return { reason: "this runtime has no authenticator. Pass `authenticator` to createRuntime", isCertain: false };
  }
  try {
    const finding = await withDeadline(environment, limits.portTimeoutMs, "It", authenticator.verify({ ...decision }));
    if (finding?.authenticated === true) return undefined;
    return { reason: String(finding?.reason ?? "the authenticator did not accept it"), isCertain: true };
  } catch (error) {
    return { reason: `the authenticator failed (${messageOf(error)})`, isCertain: false };
  }
}
