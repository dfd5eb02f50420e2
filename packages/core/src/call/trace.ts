import type { Outcome } from "../ports/outcome.ts";
import type { CallRequest } from "../rules/call-request.ts";
import { ignoringErrors } from "../runtime/emit-events.ts";
import type { Run } from "../runtime/run.ts";

/** Handles the call inside the runtime's tracer, exactly once, whatever that tracer does. */
export function traced(
  run: Run,
  request: Pick<CallRequest, "origin" | "tool" | "toolCallId" | "proposal">,
  handle: () => Promise<Outcome>,
): Promise<Outcome> {
  const { tracer } = run.engine;
  if (!tracer || request.origin === "requestApproval") return handle();
  const { origin, tool, toolCallId, proposal } = request;
  const call = {
    tenant: run.tenant,
    runId: run.runId,
    toolCallId,
    tool: tool.name,
    effect: tool.effect,
    byRecovery: origin === "recovery",
    args: () => proposal && JSON.parse(proposal.payload.line).args,
  };
  let outcome: Promise<Outcome> | undefined;
  const once = () => (outcome ??= handle());
  void ignoringErrors(() => tracer.call(call, once));
  return once();
}
