import { inspect, OncewardError, type RunRef, type RunStatus, type Trajectory } from "@onceward/core";
import type { OperatorContext } from "./context.ts";
import { fullPage, type PageQuery, readEach, type UnreadableRun } from "./scan-runs.ts";

export interface RunSummary extends RunRef {
  status: RunStatus;
  pruned: boolean;
  calls: number;
  duplicates: number;
  updatedAt: number | undefined;
}

export interface RunPage {
  runs: (RunSummary | UnreadableRun)[];
  cursor?: string;
}

/** Reads only the runs on the page. The cursor is in base64url, as a store's own may hold any character. */
export async function runPage(context: OperatorContext, query: PageQuery): Promise<RunPage> {
  const page = await fullPage(context, { ...query, cursor: query.cursor && decodeCursor(query.cursor) });
  const runs: RunPage["runs"] = [];
  for await (const run of readEach(context, page.runs, summaryOf)) runs.push(run);
  return { runs, cursor: page.cursor && encodeCursor(page.cursor) };
}

async function summaryOf(run: Trajectory, ref: RunRef): Promise<RunSummary> {
  const { status, pruned, receipts, updatedAt } = await inspect(run);
  const duplicates = receipts.reduce((sum, call) => sum + call.duplicates.length + (call.duplicateOf ? 1 : 0), 0);
  return { ...ref, status, pruned, calls: receipts.length, duplicates, updatedAt };
}

const encodeCursor = (cursor: string) => Buffer.from(JSON.stringify([cursor])).toString("base64url");

function decodeCursor(text: string): string {
  try {
    const [cursor] = JSON.parse(Buffer.from(text, "base64url").toString());
    if (typeof cursor === "string") return cursor;
  } catch {
    // Refused below.
  }
  throw new OncewardError("invalid-request", "This cursor is not one that a listing gave. Copy it whole, or drop it.");
}
