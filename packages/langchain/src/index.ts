export { callContext, type GuardOptions, type ToolOptions, type ToolSettings } from "@onceward-dev/agent-guard";
export { type Guarded, guard, recoveryTools, type Settings } from "./guard.ts";
