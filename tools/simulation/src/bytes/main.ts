import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { loadCore } from "../load-core.ts";
import { RANGE_OPTIONS, rangeOf } from "../seed-range.ts";
import type { Write } from "../world/world.ts";
import { compare, record } from "./recording.ts";

const USAGE = "Use: bytes record <core's folder> <folder> [--first 1] [--seeds 500], or bytes compare <before> <after>";
const SHOWN_CHARACTERS = 2_000;

const { values, positionals } = parseArgs({ options: RANGE_OPTIONS, allowPositionals: true });
const [command, ...paths] = positionals;
// A package script runs in its package's folder, not in the one where it was typed.
const [from, to] = paths.map((path) => resolve(process.env.INIT_CWD ?? "", path));

if (from && to && command === "record") {
  const { first, count } = rangeOf(values, 500);
  await record(await loadCore(from), to, first, count);
  console.log(`Recorded ${count} seeds from ${first} in ${to}`);
} else if (from && to && command === "compare") {
  const { seeds, differences } = compare(from, to);
  for (const { seed, index, before, after } of differences) {
    console.log(`Seed ${seed} differs at write ${index}\n- ${describe(before)}\n+ ${describe(after)}\n`);
  }
  console.log(`${seeds - differences.length} of ${seeds} seeds are identical`);
  if (differences.length > 0) process.exitCode = 1;
} else {
  console.error(USAGE);
  process.exitCode = 2;
}

function describe(write: Write | undefined): string {
  if (!write) return "nothing more";
  const lines = write.record.slice(0, SHOWN_CHARACTERS).replaceAll("\n", "\n  ");
  return `${write.stream} at ${write.position}, ${write.mark}\n  ${lines}`;
}
