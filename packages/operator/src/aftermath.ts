import type { Receipt, Trajectory } from "@onceward/core";
import { needsIn } from "./inbox.ts";
import { standingOf } from "./text/standing.ts";

/** Where a call stands after an answer. That answer is recorded, so a read that fails now must not report a failure. */
export async function aftermathOf(run: Trajectory, receipt: Receipt): Promise<string> {
  const needs = await needsIn(run).catch(() => undefined);
  return standingOf({ ...receipt, need: needs?.get(receipt.toolCallId) });
}
