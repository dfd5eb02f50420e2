import { mkdir, readFile, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { withSection } from "./page.ts";
import { DEFAULT_TABLES, TABLES } from "./tables/index.ts";
import { describeMachine } from "./tables/machine.ts";
import { markdownTable } from "./tables/markdown.ts";

const PAGE = new URL("../../../docs/performance.md", import.meta.url);
const ROW_NAMES = Object.entries(TABLES).map(([name, table]) => ({
  name,
  rows: "rows" in table ? Object.keys(table.rows) : [],
}));
const USAGE = `Usage: bench [--write] [--profile FOLDER] [NAME...]

Prints Markdown tables. A name is a table or one of its rows. With none, it runs every table but search.

${ROW_NAMES.map(({ name, rows }) => `  ${name.padEnd(12)}${rows.join(" ")}`.trimEnd()).join("\n")}

  --write           Also puts each table into docs/performance.md. Takes whole tables only
  --profile FOLDER  Saves a CPU profile of each side of each comparison there`;

function parse() {
  try {
    const options = {
      write: { type: "boolean" },
      profile: { type: "string" },
      help: { type: "boolean", short: "h" },
    } as const;
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    for (const name of positionals.filter((each) => !Object.hasOwn(TABLES, each))) {
      const table = ROW_NAMES.find(({ rows }) => rows.includes(name));
      if (!table) throw new Error(`There is no benchmark named "${name}".`);
      if (values.write) throw new Error(`"${name}" is one row. To write it, name its table, "${table.name}".`);
    }
    return { ...values, names: positionals.length > 0 ? positionals : DEFAULT_TABLES };
  } catch (error) {
    console.error(`${(error as Error).message}\n\n${USAGE}`);
    process.exit(2);
  }
}

/** One that fails is reported, and does not cost the figures of the others. */
async function attempt<T>(name: string, work: () => Promise<T>): Promise<T | undefined> {
  const start = performance.now();
  try {
    const result = await work();
    console.error(`${name} took ${Math.round((performance.now() - start) / 1000)} s`);
    return result;
  } catch (error) {
    console.error(`${name} failed.`, error);
    process.exitCode = 1;
    return undefined;
  }
}

async function publish(name: string, text: string, isWhole = true): Promise<void> {
  console.log(`${text}\n`);
  if (write && isWhole) await writeFile(PAGE, withSection(await readFile(PAGE, "utf8"), name, text));
}

const { names, write, profile, help } = parse();
if (help) {
  console.log(USAGE);
  process.exit();
}
// A package manager runs this in the package's folder, and names the user's own in INIT_CWD.
const profiles = profile && resolve(process.env.INIT_CWD ?? "", profile);
if (profiles) await mkdir(profiles, { recursive: true });

await publish("machine", await describeMachine());
for (const [name, table] of Object.entries(TABLES)) {
  if (typeof table === "function") {
    const text = names.includes(name) && (await attempt(name, () => table()));
    if (text) await publish(name, text);
    continue;
  }
  const chosen = Object.entries(table.rows).filter(([row]) => names.includes(name) || names.includes(row));
  const rows: string[][] = [];
  for (const [row, measure] of chosen) {
    const cells = await attempt(row, () => measure(profiles));
    if (cells) rows.push(cells);
  }
  if (rows.length > 0) await publish(name, markdownTable(table.header, rows), rows.length === chosen.length);
}
