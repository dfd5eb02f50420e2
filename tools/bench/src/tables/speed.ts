import { join } from "node:path";
import { withBackends } from "../backends.ts";
import { type Comparison, pairedRounds } from "../rounds/paired-rounds.ts";
import { type Subject, spawnSubject } from "../rounds/subject.ts";
import { figure, markdownTable } from "./markdown.ts";
import type { Row } from "./rows.ts";

export interface Measured {
  name: string;
  row: Row;
  comparison: Comparison;
}

/** Measures a row on servers of its own. With `profiles`, each side leaves a CPU profile in that folder. */
export function measureRow(name: string, row: Row, profiles?: string): Promise<Measured> {
  return withBackends(async (backend) => {
    const subjects: Subject[] = [];
    try {
      for (const spec of await row.sides(async (kind) => (await backend(kind)).address)) {
        const file = `${name}-${subjects.length === 0 ? "onceward" : "other"}.cpuprofile`;
        subjects.push(await spawnSubject(spec, profiles && join(profiles, file)));
      }
      const [ours, theirs] = subjects as [Subject, Subject];
      return { name, row, comparison: await pairedRounds(ours, theirs, row) };
    } finally {
      await Promise.all(subjects.map((subject) => subject.close()));
    }
  });
}

export function speedTable(measured: Measured[]): string {
  const header = ["Name", "Work", "Onceward", "Against", "Ratio (range)", "Target", "Met", "CPU µs a call"];
  return markdownTable(header, measured.map(cellsOf));
}

function cellsOf({ name, row, comparison }: Measured): string[] {
  const { work, against, unit, target, rounds } = row;
  const { ours, theirs, ratio, lowestRatio, highestRatio } = comparison;
  const range = rounds > 1 ? ` (${lowestRatio.toFixed(2)}–${highestRatio.toFixed(2)})` : "";
  const [goal, met] =
    "atLeast" in target
      ? [`≥ ${target.atLeast}`, ratio >= target.atLeast]
      : [`≤ ${target.atMost}`, ratio <= target.atMost];
  return [
    `\`${name}\``,
    work,
    `${figure(ours.value)} ${unit}`,
    `${against}: ${figure(theirs.value)}`,
    `${ratio.toFixed(2)}${range}`,
    goal,
    met ? "yes" : "**no**",
    ours.cpu && theirs.cpu ? `${figure(ours.cpu)} against ${figure(theirs.cpu)}` : "",
  ];
}
