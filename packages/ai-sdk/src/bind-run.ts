import { checkOptions, GuardedAgent, misconfigured } from "@onceward-dev/agent-guard";
import type { ToolSet } from "ai";
import { watchLoops } from "./current-loop.ts";
import { type Approval, guardTool } from "./guard-tool.ts";
import type { Invocation } from "./invocation.ts";
import { nativeTools } from "./native-tools.ts";
import type { Guarded, Options } from "./options.ts";
import { replayModel } from "./replay-model.ts";
import { REPLY_FORMAT, type Reply } from "./reply.ts";
import { unguardedTool } from "./unguarded-tool.ts";

/** Checks the options, and builds what every run of the agent shares. `own` names the caller's further options. */
export function buildAgent<Tools extends ToolSet>(options: Options<Tools>, own: string[] = []): GuardedAgent<Reply> {
  checkOptions(options, ["toolApproval", ...own]);
  const { tools, toolApproval = {} } = options;
  if (typeof toolApproval !== "object")
    throw misconfigured("Give `toolApproval` an entry for each tool that needs one.");
  const stray = Object.keys(toolApproval).find((name) => !Object.hasOwn(tools, name));
  if (stray !== undefined) throw misconfigured(`\`toolApproval\` names "${stray}", which is not one of the \`tools\`.`);
  watchLoops();
  return new GuardedAgent(REPLY_FORMAT, nativeTools(tools, toolApproval), options);
}

export function bindRun<Tools extends ToolSet>(invocation: Invocation, options: Options<Tools>): Guarded<Tools> {
  const rules = new Map(Object.entries(options.toolApproval ?? {}) as [string, Approval][]);
  const bound = Object.entries(options.tools).map(([name, native]) => {
    const core = invocation.agent.tools.get(name);
    return core
      ? { name, ...guardTool(invocation, core, native, rules.get(name)) }
      : { name, tool: unguardedTool(invocation, native), approval: rules.get(name) };
  });
  const approvals = bound.flatMap(({ name, approval }) => (approval === undefined ? [] : [[name, approval]]));
  return {
    model: replayModel(invocation, options.model),
    tools: Object.fromEntries(bound.map(({ name, tool }) => [name, tool])) as Tools,
    toolApproval: Object.fromEntries(approvals),
  };
}
