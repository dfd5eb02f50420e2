import type { Jsonified } from "../action/result-json.ts";
import type { Trajectory } from "../runtime/open-trajectory.ts";
import { arrive, type CallOptions } from "./arrive.ts";
import type { Outcome } from "./outcome.ts";
import { runVisit } from "./run-visit.ts";
import type { Tool } from "./tool.ts";

/**
 * Seals, authorizes, runs and records one call, or answers from the record. Every ending is an {@link Outcome}: it
 * throws only for misuse, or for a journal that is unreachable or corrupt before the tool starts.
 */
export async function callTool<Args, Result, Input>(
  trajectory: Trajectory,
  tool: Tool<Args, Result, Input>,
  args: NoInfer<Input>,
  options: CallOptions = {},
): Promise<Outcome<Jsonified<Awaited<Result>>>> {
  const visit = await arrive(trajectory, tool as Tool, args, options);
  return ("status" in visit ? visit : await runVisit(visit)) as Outcome<Jsonified<Awaited<Result>>>;
}
