import type { ToolSettings } from "../config/settings.ts";
import { fingerprint, keyPartOf, stringifyExact } from "../wire/exact-json.ts";
import { type Fields, fieldsOf } from "../wire/message.ts";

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
export function keyMakerOf({
  once,
  key,
  fingerprint: ofAction,
}: Action): ((args: unknown) => string | number) | undefined {
  if (once) return () => ofAction;
  if (key === undefined) return undefined;
  return (args) => {
    const value = keyPartOf(args, key);
    if (value !== undefined) return value;
    throw new Error(`the argument ${JSON.stringify(key)} must be a number, or text that is not empty.`);
  };
}

/** The arguments that an approver has changed, if any. One that was taken out is undefined. */
export function editsTo({ args }: Action, approved: unknown): Fields | undefined {
  const [before, after] = [fieldsOf(args), fieldsOf(approved)];
  const changed = Object.keys({ ...before, ...after }).filter(
    (name) => name in before !== name in after || fingerprint([before[name]]) !== fingerprint([after[name]]),
  );
  return changed.length > 0 ? Object.fromEntries(changed.map((name) => [name, after[name]])) : undefined;
}

export const editNote = (edited: unknown): string =>
  `Onceward: an approver changed this call's arguments. It ran with ${stringifyExact(edited)}.`;
