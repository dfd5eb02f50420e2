import type { ToolSettings } from "../config/settings.ts";
import { untagged } from "../wire/exact-json.ts";
import { fieldsOf } from "../wire/message.ts";

/** What a host asks for, whichever request carries it. */
export interface Action extends ToolSettings {
  tool: string;
  /** As they are recorded. */
  args: unknown;
  /** Of the tool and its arguments. The answers to an `input_required` are no part of it. */
  fingerprint: string;
  hasOutputSchema: boolean;
}

/** The action's business key, for `defineTool`. */
export function keyMakerOf({ once, key, fingerprint }: Action): ((args: unknown) => string | number) | undefined {
  if (once) return () => fingerprint;
  if (key === undefined) return undefined;
  return (args) => {
    const value = untagged(fieldsOf(args)[key]);
    if (typeof value === "number" || (typeof value === "string" && value !== "")) return value;
    throw new Error(`the argument ${JSON.stringify(key)} must be a number, or text that is not empty.`);
  };
}
