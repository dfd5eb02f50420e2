import type { ApprovalRequest } from "../control/approval.ts";
import type { Trajectory } from "../runtime/open-trajectory.ts";
import { arrive, type CallOptions } from "./arrive.ts";
import { runVisit } from "./run-visit.ts";
import type { Tool } from "./tool.ts";

/**
 * For a framework that asks whether a call must pause before it runs the tool. Takes the call as far as `callTool`
 * would, short of the gate and the start, and returns its request if it awaits approval. No request is no permission:
 * `callTool` with the same id decides again.
 */
export async function requestApproval<Args, Result, Input>(
  trajectory: Trajectory,
  tool: Tool<Args, Result, Input>,
  args: NoInfer<Input>,
  options: Pick<CallOptions, "facts" | "repeat"> & { toolCallId: string },
): Promise<ApprovalRequest | undefined> {
  const visit = await arrive(trajectory, tool as Tool, args, { ...options, waitMs: 0 });
  const outcome = "status" in visit ? visit : await runVisit({ ...visit, stopsBeforeStart: true });
  return outcome.status === "awaiting-approval" ? outcome.request : undefined;
}
