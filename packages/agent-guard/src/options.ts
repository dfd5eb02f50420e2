import { OncewardError, type ToolDefinition, type Trajectory, type UndoArgs } from "@onceward/core";

/** What core's `defineTool` takes, less what the framework's tool supplies. `effect` defaults to `NON_IDEMPOTENT_WRITE`. */
export interface ToolSettings<Args = unknown, Result = unknown>
  extends Partial<
    Omit<ToolDefinition<Args, Result, Args, UndoArgs<Args, Result>>, "name" | "input" | "execute" | "callerChecks">
  > {
  /** Lets the host's abort reach this write while it runs. A result that it then returns is recorded; a throw is unknown. */
  stoppable?: boolean;
  /** Runs a twin again if the model that asks for it has the first one's result in its prompt. Never overrides a `key`. */
  repeatWhenSeen?: boolean;
}

/** An agent's tools, and how to treat each. */
export interface ToolOptions<Tools, Settings> {
  tools: Tools;
  /** By tool name. A tool with no entry is a `NON_IDEMPOTENT_WRITE`. A name that is not a guarded tool is an error. */
  settings?: Settings;
  /** The names of tools that run outside Onceward. The model is offered no tool that is neither guarded nor named here. */
  unguarded?: readonly string[];
  /** Believes an MCP server's hints: `readOnlyHint` makes a tool a read, and `idempotentHint` lets its twins run. */
  trustHints?: boolean;
}

/** Something that came from the journal, where a first run would have asked the model or run a tool. */
export type Replay =
  { type: "reply"; runId: string } | { type: "result"; runId: string; toolCallId: string; tool: string };

/** The options of `guard` that may differ from one invocation to the next. */
export interface RunOptions {
  /**
   * Tells apart conversations of one run that read the same, such as two turns that are sent without their history.
   * Use something that a restart finds again, such as the id of the user's message.
   */
  scope?: string;
  /** Plain data for policy, stored with each call. */
  facts?: Record<string, unknown>;
  /** Asks for a new final answer, and keeps the steps that made calls. The same id again replays that answer. */
  regenerate?: string;
  /** Hears of each reply and each result that is replayed. */
  onReplay?(replay: Replay): void;
}

/** The run of one invocation, alone or with options that replace those given to `guard`. */
export type RunChoice = Trajectory | ({ trajectory: Trajectory } & RunOptions);

/** The options of `guard`. */
export interface GuardOptions<Model, Tools, Settings> extends ToolOptions<Tools, Settings>, RunOptions {
  model: Model;
  /** This agent's name. Agents with different names never replay each other's replies. */
  agent?: string;
  /** How long a call waits for another worker's write or for the gate, before the loop halts. Default 30 s. */
  waitMs?: number;
}

export const misconfigured = (message: string) => new OncewardError("invalid-config", message);

const RUN_OPTIONS = ["scope", "facts", "regenerate", "onReplay"];
const OPTIONS = ["model", "tools", "settings", "unguarded", "trustHints", "agent", "waitMs", ...RUN_OPTIONS];
const TYPES = { scope: "string", regenerate: "string", agent: "string", trustHints: "boolean", onReplay: "function" };
const IN_WORDS: Record<string, string> = { string: "text", boolean: "true or false", function: "a function" };

/**
 * A misspelt `settings` would silently drop a business key. Core checks the values of `facts` and `waitMs`.
 * `own` names the options that only this framework's package has.
 */
export function checkOptions(options: ToolOptions<unknown, unknown>, own: string[] = []): void {
  if (typeof options?.tools !== "object" || options.tools === null) throw misconfigured("Pass the agent's `tools`.");
  if (!Array.isArray(options.unguarded ?? [])) throw misconfigured("Make `unguarded` a list of tool names.");
  checkFields(options, [...OPTIONS, ...own]);
}

export function checkRunOptions(options: RunOptions): void {
  checkFields(options, ["trajectory", ...RUN_OPTIONS]);
}

function checkFields(options: object, names: string[]): void {
  for (const [name, value] of Object.entries(options)) {
    if (!names.includes(name)) throw misconfigured(`There is no option \`${name}\`. Use one of: ${names.join(", ")}.`);
    const type = TYPES[name as keyof typeof TYPES];
    if (type && value != null && typeof value !== type) throw misconfigured(`Make \`${name}\` ${IN_WORDS[type]}.`);
  }
}
