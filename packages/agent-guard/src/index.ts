export { AgentGuard } from "./agent-guard.ts";
export { callContext } from "./call-context.ts";
export { Conversation } from "./conversation.ts";
export { coreTools, type NativeTool } from "./core-tools.ts";
export { checkOptions, type GuardOptions, misconfigured, type ToolOptions, type ToolSettings } from "./options.ts";
export type { Step } from "./step-log.ts";
export type { Answer, NativeCall } from "./tool-calls.ts";
