import { Tally } from "../tally.ts";
import type { World } from "../world/world.ts";
import type { Evidence } from "./judge.ts";

const MAX_EXAMPLES = 5;

/** What one store went through, and how it came out. */
export interface Result {
  title: string;
  seconds: number;
  world: World;
  evidence: Evidence;
  violations: Record<string, string[]>;
}

export const passed = ({ violations }: Result) => Object.values(violations).every(({ length }) => length === 0);

export function summaryOf(result: Result): string {
  const { title, seconds, world, evidence, violations } = result;
  const { orderIds, ledger, acknowledgements, fencedOff, journal } = evidence;
  const attempts = new Tally();
  for (const run of journal?.runs.values() ?? []) {
    const receipts = run instanceof Error ? [] : run.receipts;
    for (const { status } of receipts.flatMap((receipt) => receipt.attempts)) attempts.add(status);
  }
  const lines = {
    faults: world.faults,
    "kills landed": world.landings,
    work: `${world.queue.runs.size} runs, ${orderIds.size} orders, ${acknowledgements.length} acknowledged results`,
    outcomes: world.outcomes,
    attempts,
    ledger: `${ledger.length} payments, ${fencedOff.length} late requests refused by their fence`,
    violations: Object.entries(violations)
      .map(([kind, { length }]) => `${length} ${kind}`)
      .join(", "),
  };
  return [
    `${title}: ${passed(result) ? "PASSED" : "FAILED"} in ${Math.round(seconds)} s`,
    ...Object.entries(lines).map(([name, value]) => `  ${name.padEnd(13)} ${value}`),
    ...Object.values(violations).flatMap((found) => found.slice(0, MAX_EXAMPLES).map((line) => `  ! ${line}`)),
  ].join("\n");
}
