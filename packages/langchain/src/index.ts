export {
  callContext,
  type GuardOptions,
  type Replay,
  type RunChoice,
  type RunOptions,
  type ToolOptions,
} from "@onceward-dev/agent-guard";
export { type Guarded, guard, recoveryTools, type Settings } from "./guard.ts";
export type { RunChooser } from "./invocation.ts";
export type { ToolSettings } from "./settings.ts";
