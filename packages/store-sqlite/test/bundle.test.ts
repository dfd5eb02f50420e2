import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { scratchPath } from "./scratch.ts";

const PACKAGE = join(import.meta.dirname, "..");
const contents = `
  import { sqliteStore } from "./src/index.ts";
  sqliteStore({ path: "agent.db" }).journal.append("s", 0, "first", false).then(console.log);
`;

test.for([
  ["cjs", "app.cjs"],
  ["esm", "app.mjs"],
])("a bundle in %s finds its driver", async ([format, name]) => {
  const outfile = scratchPath(name);
  const cwd = dirname(outfile);
  symlinkSync(join(PACKAGE, "node_modules"), join(cwd, "node_modules"));
  await build({
    stdin: { contents, resolveDir: PACKAGE },
    bundle: true,
    platform: "node",
    format,
    outfile,
    logLevel: "error",
  });
  expect(execFileSync(process.execPath, ["--no-warnings", outfile], { cwd, encoding: "utf8" })).toBe("appended\n");
});
