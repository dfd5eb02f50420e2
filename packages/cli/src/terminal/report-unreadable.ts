import type { UnreadableRun } from "@onceward-dev/operator";
import { count } from "@onceward-dev/operator/text";
import { exitCodeOf } from "../exit-code.ts";
import { remark } from "./print.ts";

const MAX_NAMED = 10;

/** Names the runs that were left out, and sets the exit code, so that a partial answer never passes for a whole one. */
export function reportUnreadable(runs: UnreadableRun[]): void {
  for (const { runId, error } of runs.slice(0, MAX_NAMED)) {
    remark(`onceward: ${error.code}: run ${JSON.stringify(runId)}: ${error.message}`);
  }
  if (runs.length > MAX_NAMED) remark(`And ${count(runs.length - MAX_NAMED, "more run")}, which --json lists.`);
  if (runs[0]) process.exitCode = exitCodeOf(runs[0].error.code);
}
