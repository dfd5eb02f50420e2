import type { GuardOptions, ToolSettings } from "@onceward-dev/agent-guard";
import type {
  InferToolInput,
  InferToolOutput,
  LanguageModel,
  SingleToolApprovalFunction,
  ToolApprovalConfiguration,
  ToolSet,
  wrapLanguageModel,
} from "ai";

/** The settings of a tool set, by name, typed by each tool's input and output. */
export type Settings<Tools extends ToolSet> = {
  [Name in keyof Tools]?: ToolSettings<InferToolInput<Tools[Name]>, InferToolOutput<Tools[Name]>>;
};

/** The options of `guard`. */
export interface Options<Tools extends ToolSet> extends GuardOptions<LanguageModel, Tools, NoInfer<Settings<Tools>>> {
  /** Your own entries for the SDK's `toolApproval`, by tool name. A call needs these as well as policy's consent. */
  toolApproval?: NoInfer<Exclude<ToolApprovalConfiguration<Tools, unknown>, (...args: never) => unknown>>;
}

/** Spread it into the options of `generateText`, `streamText` or `ToolLoopAgent`. */
export interface Guarded<Tools extends ToolSet> {
  model: ReturnType<typeof wrapLanguageModel>;
  tools: Tools;
  toolApproval: { [Name in keyof Tools]?: SingleToolApprovalFunction<unknown, unknown, unknown> };
}
