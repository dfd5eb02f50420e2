import { digestOfInput } from "../format/digest.ts";
import type { Command } from "../format/node.ts";
import type { Tool } from "../ports/tool.ts";
import { type Call, type Edition, isUnstarted } from "../state/call.ts";
import { keyHashOf } from "./key.ts";

/** Whether the call was sealed for another edition of the tool. A key that it already has is never changed. */
export function needsRevision(tool: Tool, call: Call): boolean {
  const gainsKey = tool.key !== undefined && call.key === undefined;
  return (tool.version !== call.version || tool.effect !== call.effect || gainsKey) && isUnstarted(call);
}

/** Gives the call the digest that it would have now, which voids an approval of the old one. */
export function revisionOf(call: Call, tool: Tool, tenant: string, input: string): Command<"REVISION"> {
  const { version, effect } = tool;
  const digest = digestOfInput({ ...call, version, effect }, tenant, input);
  return { kind: "REVISION", call: call.id, version, effect, digest, key: call.key ?? keyHashOf(tool, tenant, input) };
}

const DOTTED_NUMBERS = /^v?\d+([.-]\d+)*$/;

/** Whether this edition of its tool came before the call's own, going by its history or else by the numbers. */
export function isOlderEdition({ version, effect }: Edition, call: Call): boolean {
  if (version === call.version && effect === call.effect) return false;
  if (version !== call.version && DOTTED_NUMBERS.test(version) && DOTTED_NUMBERS.test(call.version)) {
    return version.localeCompare(call.version, "en", { numeric: true }) < 0;
  }
  return call.formerEditions.some((former) => former.version === version && former.effect === effect);
}
