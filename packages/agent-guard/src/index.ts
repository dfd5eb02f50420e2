export { callContext } from "./call-context.ts";
export { Conversation } from "./conversation.ts";
export { coreTools, type NativeTool } from "./core-tools.ts";
export { digest, journalId } from "./digest.ts";
export type { ReplyFormat, StepOptions } from "./find-step.ts";
export { GuardedAgent, type GuardedRun } from "./guarded-agent.ts";
export type { NativeCall } from "./native-call.ts";
export { insideCall } from "./nesting.ts";
export { noteOnFound } from "./notes.ts";
export {
  checkOptions,
  type GuardOptions,
  misconfigured,
  type Replay,
  type RunChoice,
  type RunOptions,
  type ToolOptions,
  type ToolSettings,
} from "./options.ts";
export { toolsOwnError } from "./own-error.ts";
export { PAUSED } from "./read-retries.ts";
export type { Step } from "./step-log.ts";
export { readStep, readSteps, recordSteps } from "./steps.ts";
export type { Answer } from "./tool-calls.ts";
export { decodeValue, encodeValue, withoutTypes } from "./values.ts";
