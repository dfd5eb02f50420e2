#!/usr/bin/env tsx
// Runs the current package's vitest on Node 24, passing on its arguments. With --in-ci, only when CI=true.
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { delimiter, dirname, join, resolve } from "node:path";
import { available } from "./available.ts";
import { program } from "./programs.ts";

const args = process.argv.slice(2).filter((arg) => arg !== "--in-ci");
const isWanted = !process.argv.includes("--in-ci") || process.env.CI === "true";

if (isWanted && (await available("node24"))) {
  const node = await program("node24");
  const vitest = join(dirname(createRequire(resolve("package.json")).resolve("vitest/package.json")), "vitest.mjs");
  // Processes that the tests start by name get Node 24 too.
  const env = { ...process.env, PATH: `${dirname(node)}${delimiter}${process.env.PATH}` };
  const { status, error } = spawnSync(node, [vitest, "run", ...args], { env, stdio: "inherit" });
  if (error) throw error;
  process.exitCode = status ?? 1;
}
