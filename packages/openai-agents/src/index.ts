export {
  callContext,
  type Replay,
  type RunChoice,
  type RunOptions,
  type ToolOptions,
  type ToolSettings,
} from "@onceward-dev/agent-guard";
export { currentRun, withRun } from "./current-run.ts";
export { type Guarded, type GuardOptions, guard, recoveryTools, type Settings } from "./guard.ts";
export { mcpTools } from "./mcp-tools.ts";
export { tool } from "./tool.ts";
