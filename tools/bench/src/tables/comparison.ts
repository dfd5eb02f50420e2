import { join } from "node:path";
import { withBackends } from "../backends.ts";
import { type Comparison, pairedRounds } from "../rounds/paired-rounds.ts";
import { type Subject, spawnSubject } from "../rounds/subject.ts";
import { figure } from "./markdown.ts";
import type { Row } from "./rows.ts";
import type { Table } from "./table.ts";

/** Measures a row on servers of its own. With `profiles`, each side leaves a CPU profile in that folder. */
export function measureRow(name: string, row: Row, profiles?: string): Promise<Comparison> {
  return withBackends(async (backend) => {
    const subjects: Subject[] = [];
    try {
      for (const spec of await row.sides(async (kind) => (await backend(kind)).address)) {
        const file = `${name}-${subjects.length === 0 ? "onceward" : "other"}.cpuprofile`;
        subjects.push(await spawnSubject(spec, profiles && join(profiles, file)));
      }
      const [ours, theirs] = subjects as [Subject, Subject];
      return await pairedRounds(ours, theirs, row);
    } finally {
      await Promise.all(subjects.map((subject) => subject.close()));
    }
  });
}

/** Only rows of calls on a store have a CPU figure beside their own. */
export function comparisonTable(rows: Record<string, Row>, { withCpu = false } = {}): Table {
  const header = ["Name", "Work", "Measured", "Against", "Ratio (range)", "Target", "Met"];
  if (withCpu) header.push("CPU µs a call");
  const measure = (name: string, row: Row) => async (profiles?: string) =>
    cellsOf(name, row, await measureRow(name, row, profiles)).slice(0, header.length);
  return { header, rows: Object.fromEntries(Object.entries(rows).map(([name, row]) => [name, measure(name, row)])) };
}

export function cellsOf(name: string, { work, against, unit, target, rounds }: Row, comparison: Comparison): string[] {
  const { ours, theirs, ratio, lowestRatio, highestRatio } = comparison;
  const range = rounds > 1 ? ` (${lowestRatio.toFixed(2)}–${highestRatio.toFixed(2)})` : "";
  return [
    `\`${name}\``,
    work,
    `${figure(ours.value)} ${unit}`,
    `${against}: ${figure(theirs.value)}`,
    `${shown(ratio, target)}${range}`,
    ...verdictOn(ratio, target),
    ours.cpu && theirs.cpu ? `${figure(ours.cpu)} against ${figure(theirs.cpu)}` : "",
  ];
}

function verdictOn(ratio: number, target: Row["target"]): [string, string] {
  if (!target) return ["", ""];
  const [goal, met] =
    "atLeast" in target
      ? [`≥ ${target.atLeast}`, ratio >= target.atLeast]
      : [`≤ ${target.atMost}`, ratio <= target.atMost];
  return [goal, met ? "yes" : "**no**"];
}

/** With more digits if two would make a miss look like a hit. */
function shown(ratio: number, target: Row["target"]): string {
  const misleads = verdictOn(Number(ratio.toFixed(2)), target)[1] !== verdictOn(ratio, target)[1];
  return ratio.toFixed(misleads ? 4 : 2);
}
