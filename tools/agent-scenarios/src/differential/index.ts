export { expectInvisible } from "./fixed-agents.ts";
export { generatedAgents } from "./generated-agents.ts";
export { HANDOFF } from "./plan.ts";
export { inOrder, startProvider } from "./provider.ts";
export { releasedSteps } from "./released-steps.ts";
export { scriptedRun } from "./scripted-run.ts";
