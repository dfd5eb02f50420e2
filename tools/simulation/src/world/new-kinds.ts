import { RELEASE_1_KINDS } from "../releases.ts";
import type { Host } from "./host.ts";

/**
 * A record as release 1 is to read it, and whether it must refuse that. The fault "new-kind" stands in for a feature
 * that it does not have: one node of today's build gets a kind that nobody knows.
 */
export function asRelease1Reads(writer: Host, record: string): { text: string; isTooNew: boolean } {
  if (writer.isRelease1 || !writer.world.ledger.isBesideRelease1) return { text: record, isTooNew: false };
  const kinds = [...record.matchAll(/^\{"prev":[^,]+,"at":\d+,"kind":"(\w+)".*$/gm)];
  if (kinds.some(([, kind = ""]) => !RELEASE_1_KINDS.has(kind))) return { text: record, isTooNew: true };

  const decision = kinds.find(([, kind]) => kind === "POLICY_DECISION");
  if (!decision || !writer.world.strikes("new-kind", 0.15)) return { text: record, isTooNew: false };
  // What follows is cut off, since it is chained to the node as it was.
  const { prev, at, call } = JSON.parse(decision[0]);
  return { text: record.slice(0, decision.index) + JSON.stringify({ prev, at, kind: "NEW", call }), isTooNew: true };
}
