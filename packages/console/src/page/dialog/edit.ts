import { jsonProblem, kindProblem } from "@onceward-dev/operator/text";
import type { CallView } from "../../server/views.ts";

export const argumentOf = ({ args }: CallView, name: string): unknown =>
  new Map(Object.entries(Object(args))).get(name);

/** Text is edited as it is, and anything else as JSON. */
export function fieldText(value: unknown): string {
  return typeof value === "string" ? value : (JSON.stringify(value, null, 2) ?? "");
}

export interface Edit {
  /** The arguments that change, by name. */
  values: Record<string, unknown>;
  /** All the arguments afterwards. They are the call's own if nothing changes. */
  args: unknown;
  problems: Map<string, string>;
}

/** What the fields that a person touched come to. */
export function editOf(texts: Map<string, string>, call: CallView): Edit {
  const changed = new Map<string, unknown>();
  const problems = new Map<string, string>();
  for (const [name, text] of texts) {
    const before = argumentOf(call, name);
    if (text === fieldText(before)) continue;
    const typing = typeof before === "string" ? undefined : typingProblem(name, before, text);
    const after = typing || typeof before === "string" ? text : JSON.parse(text);
    const problem = typing ?? kindProblem(name, before, after);
    if (problem) problems.set(name, problem);
    else if (JSON.stringify(after) !== JSON.stringify(before)) changed.set(name, after);
  }
  const values = Object.fromEntries(changed);
  return { values, args: changed.size > 0 ? { ...Object(call.args), ...values } : call.args, problems };
}

function typingProblem(name: string, before: unknown, text: string): string | undefined {
  const problem = jsonProblem(text);
  if (problem && typeof before === "number")
    return `Write ${name} as a plain number of up to 15 digits, with no commas.`;
  return problem && `${name} ${problem}.`;
}
