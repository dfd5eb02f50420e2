export {
  callContext,
  type GuardOptions,
  type Replay,
  type RunChoice,
  type RunOptions,
  type ToolOptions,
  type ToolSettings,
} from "@onceward-dev/agent-guard";
export { type ChatCall, type ChatOptions, streamChat } from "./chat/stream-chat.ts";
export type { CallUpdate } from "./client.ts";
export { type GuardedPerCall, guard, guardModel, recoveryTools } from "./guard.ts";
export type { Guarded, Settings } from "./options.ts";
