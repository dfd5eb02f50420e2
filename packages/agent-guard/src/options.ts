import { OncewardError, type ToolDefinition } from "@onceward/core";

/** What core's `defineTool` takes, less what the framework's tool supplies. `effect` defaults to `NON_IDEMPOTENT_WRITE`. */
export type ToolSettings<Args = unknown, Result = unknown> = Partial<
  Omit<ToolDefinition<Args, Result>, "name" | "input" | "execute">
>;

/** An agent's tools, and how to treat each. */
export interface ToolOptions<Tools, Settings> {
  tools: Tools;
  /** By tool name. A tool with no entry is a `NON_IDEMPOTENT_WRITE`. A name that is not a guarded tool is an error. */
  settings?: Settings;
  /** The names of tools that run outside Onceward. The model is offered no tool that is neither guarded nor named here. */
  unguarded?: readonly string[];
}

/** The options of `guard`. */
export interface GuardOptions<Model, Tools, Settings> extends ToolOptions<Tools, Settings> {
  model: Model;
  /**
   * Tells apart conversations of one run that read the same, such as two turns that are sent without their history.
   * Use something that a restart finds again, such as the id of the user's message.
   */
  scope?: string;
  /** Plain data for policy, stored with each call. */
  facts?: Record<string, unknown>;
  /** How long a call waits for another worker's write or for the gate, before the loop halts. Default 30 s. */
  waitMs?: number;
}

export const misconfigured = (message: string) => new OncewardError("invalid-config", message);

const OPTIONS = ["model", "tools", "settings", "unguarded", "scope", "facts", "waitMs"];

/** A misspelt `settings` would silently drop a business key. Core checks the values of `facts` and `waitMs`. */
export function checkOptions(options: ToolOptions<unknown, unknown> & { scope?: unknown }): void {
  if (typeof options?.tools !== "object" || options.tools === null) throw misconfigured("Pass the agent's `tools`.");
  const unknown = Object.keys(options).find((name) => !OPTIONS.includes(name));
  if (unknown) throw misconfigured(`There is no option \`${unknown}\`. Use one of: ${OPTIONS.join(", ")}.`);
  if (!Array.isArray(options.unguarded ?? [])) throw misconfigured("Make `unguarded` a list of tool names.");
  if (typeof (options.scope ?? "") !== "string") throw misconfigured("Make `scope` text.");
}
