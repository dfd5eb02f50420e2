import { mkdir } from "node:fs/promises";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { agentStepTable } from "./tables/agent-step.ts";
import { costTable } from "./tables/cost.ts";
import { crashTable } from "./tables/crash.ts";
import { idleWorkerTable } from "./tables/idle-worker.ts";
import { describeMachine } from "./tables/machine.ts";
import { ROWS } from "./tables/rows.ts";
import { SEARCH_TABLES } from "./tables/search.ts";
import { type Measured, measureRow, speedTable } from "./tables/speed.ts";

const TABLES = {
  ...SEARCH_TABLES,
  cost: costTable,
  "agent-step": agentStepTable,
  crash: crashTable,
  worker: idleWorkerTable,
};
const NAMES = [...Object.keys(ROWS), ...Object.keys(TABLES)];
const USAGE = `Usage: bench [--profile FOLDER] [NAME...]

Prints Markdown tables. With no name it runs them all:
  ${NAMES.join(" ")}

  --profile FOLDER  Saves a CPU profile of each side of each row there`;

function parse() {
  try {
    const options = { profile: { type: "string" }, help: { type: "boolean", short: "h" } } as const;
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    const unknown = positionals.find((name) => !NAMES.includes(name));
    if (unknown !== undefined) throw new Error(`There is no benchmark named "${unknown}".`);
    return { ...values, names: positionals.length > 0 ? positionals : NAMES };
  } catch (error) {
    console.error(`${(error as Error).message}\n\n${USAGE}`);
    process.exit(2);
  }
}

async function announced<T>(name: string, work: () => Promise<T>): Promise<T> {
  const start = performance.now();
  const result = await work();
  console.error(`${name} took ${Math.round((performance.now() - start) / 1000)} s`);
  return result;
}

const { names, profile, help } = parse();
if (help) {
  console.log(USAGE);
  process.exit();
}
// A package manager runs this in the package's folder, and names the user's own in INIT_CWD.
const profiles = profile && resolve(process.env.INIT_CWD ?? "", profile);
if (profiles) await mkdir(profiles, { recursive: true });

console.log(await describeMachine());
const measured: Measured[] = [];
for (const [name, row] of Object.entries(ROWS)) {
  if (names.includes(name)) measured.push(await announced(name, () => measureRow(name, row, profiles)));
}
if (measured.length > 0) console.log(`\n${speedTable(measured)}`);
for (const [name, table] of Object.entries(TABLES)) {
  if (names.includes(name)) console.log(`\n${await announced(name, () => table())}`);
}
