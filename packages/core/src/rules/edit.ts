import { type ActionDigest, canonicalJson } from "../format/digest.ts";
import type { Command } from "../format/node.ts";
import { formatPath, type Json } from "../format/strict-json.ts";
import type { Tool } from "../ports/tool.ts";
import { type Call, isUnstarted } from "../state/call.ts";
import { valuesOf } from "../state/persistent-map.ts";
import type { RunState } from "../state/run.ts";
import { countsAsTwin } from "./identity.ts";

/** What a worker found when it put an edited call's arguments through its tool. */
export interface EditCheck {
  digest: ActionDigest;
  refusal: Command<"EDIT_REFUSED"> | undefined;
}

/** Why these arguments cannot replace the call's, if they cannot. Workers' and `verifyExport`'s rule alike. */
export function whyNotEditable(call: Call, from: string, before?: Json, after?: Json): string | undefined {
  if (from !== call.digest) return "it edits another action. Fetch the request again and edit that";
  if (call.attempts.length > 0 || !isUnstarted(call)) return "the call has started or ended, so it cannot be edited";
  const editable = call.approval?.editable ?? [];
  if (editable.length === 0) return "policy lets no argument be edited. Approve or deny the call as it is";
  if (before === undefined || after === undefined) return undefined;
  if (!isJsonObject(before) || !isJsonObject(after)) return "only arguments that are an object can be edited";
  const textOf = (args: typeof before, name: string) => Object.hasOwn(args, name) && canonicalJson(args[name] as Json);
  const fixed = Object.keys({ ...before, ...after }).find(
    (name) => !editable.includes(name) && textOf(before, name) !== textOf(after, name),
  );
  return fixed === undefined
    ? undefined
    : `${formatPath("args", [fixed])} may not be edited. Change only ${editable.join(", ")}`;
}

const isJsonObject = (value: Json): value is { [name: string]: Json } =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** The writes that an edited call would repeat, were their arguments the same. */
export function rivalsOfEdit(state: RunState, call: Call, tool: Tool, now: number): Call[] {
  return valuesOf(state.calls).filter(
    (other) => other.id !== call.id && other.tool === call.tool && countsAsTwin(other, tool.repeatAfterMs, now),
  );
}
