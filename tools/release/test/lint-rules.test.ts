import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { run } from "../src/run.ts";
import { scratchFolder } from "../src/scratch.ts";
import { ROOT } from "../src/workspace.ts";

const IMPORTS = "lint/style/noRestrictedImports";
const GLOBALS = "lint/style/noRestrictedGlobals";
const imports = (source, name = "x") => `export { ${name} } from "${source}";`;
const uses = (expression) => `export const x = ${expression};`;

// From the bottom up.
const LAYERS = "errors format ports state rules time log runtime call query operate".split(" ");

/** The folder, the code, and the rule that refuses it, if any. */
const CASES = [
  ...LAYERS.slice(1).map((above, index) => [`core/src/${LAYERS[index]}`, imports(`../${above}/x.ts`), IMPORTS]),
  ...["", ...LAYERS, "adapters", "new"].map((folder) => [`core/src/${folder}`, imports("zod"), IMPORTS]),
  ["core/src/query", imports("../index.ts"), IMPORTS],
  ["core/src/adapters", imports("../runtime/x.ts"), IMPORTS],
  ["core/src/call", uses(`import("@scope/library")`), IMPORTS],
  ["core/src/call", imports("../rules/x.ts")],
  ["core/src/call", uses("Date.now()")],

  ["core/src/rules", imports("node:fs"), IMPORTS],
  ["core/src/rules", imports("../time/environment.ts"), IMPORTS],
  ["core/src/rules", imports("../adapters/policy.ts"), IMPORTS],
  ["core/src/format", imports("node:crypto", "randomUUID"), IMPORTS],
  ["core/src/format", imports("node:crypto", "createHash")],
  ...["process.env", "performance.now()", "crypto.randomUUID()", "setTimeout", "fetch", "globalThis.Date"].map(
    (code) => ["core/src/rules", uses(code), GLOBALS],
  ),
  ...["Date.now()", "new Date()", "Date()", "Math.random()", "await 1"].map((code) => [
    "core/src/rules",
    uses(code),
    "plugin",
  ]),
  ["core/src/rules", uses("new Date(Math.min(1, 2))")],

  ["store-redis/src", imports("@onceward/store-sqlite"), IMPORTS],
  ["store-redis/src", imports("../../core/src/format/record.ts"), IMPORTS],
  ["store-redis/src", imports("@onceward/core/dist/index.js"), IMPORTS],
  ["store-redis/src", imports("@onceward/core/adapter")],
  ["langchain/src", imports("@onceward/ai-sdk"), IMPORTS],
  ["mcp/src", imports("@onceward/cli"), IMPORTS],
  ["cli/src", imports("@onceward-dev/services"), IMPORTS],
  ["cli/src", imports("@onceward/mcp")],
  ...["cli", "console"].map((folder) => [`${folder}/src`, imports("@onceward-dev/operator")]),
  ...["cli", "console"].map((folder) => [`${folder}/src`, imports("@onceward-dev/agent-guard"), IMPORTS]),
  ["langchain/src", imports("@onceward-dev/agent-guard")],
  ["console/src", imports("@onceward/search")],
  ...["console", "worker", "otel", "search"].map((folder) => [`${folder}/src`, imports("@onceward/cli"), IMPORTS]),
  ["store-postgres/src", imports("@onceward-dev/operator"), IMPORTS],

  ["testkit/src", imports("./cycle.ts"), "lint/suspicious/noImportCycles"],
].map(([folder, code, rule], index) => ({ folder, code, rule, file: join("packages", folder, `case-${index}.ts`) }));

const scratch = scratchFolder();
let diagnostics: { category: string; location: { path: string } }[];

beforeAll(async () => {
  for (const file of [".gitignore", "biome.json", "tools/release/pure-rules.grit"])
    cpSync(join(ROOT, file), join(scratch.path, file));
  const cycle = { file: "packages/testkit/src/cycle.ts", code: imports(`./case-${CASES.length - 1}.ts`) };
  for (const { file, code } of [...CASES, cycle]) {
    mkdirSync(dirname(join(scratch.path, file)), { recursive: true });
    writeFileSync(join(scratch.path, file), code);
  }
  const lint = run(join(ROOT, "node_modules/.bin/biome"), ["lint", "--reporter=json", "packages"], scratch.path);
  ({ diagnostics } = JSON.parse(await lint.catch((error) => error.stdout || Promise.reject(error))));
});
afterAll(scratch.remove);

for (const { folder, code, rule, file } of CASES) {
  test(`${rule ? "refuses" : "allows"} in ${folder}: ${code}`, () => {
    const found = diagnostics.filter(({ location }) => location.path === file).map(({ category }) => category);
    expect(found).toEqual(rule ? [rule] : []);
  });
}
