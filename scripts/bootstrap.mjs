// Runs a workspace script on a machine that has only Node and npm. Plain JavaScript, as nothing is installed yet.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

const root = new URL("..", import.meta.url);
/** @type {{ packageManager: string }} */
const { packageManager } = JSON.parse(readFileSync(new URL("package.json", root), "utf8"));

const env = {
  ...process.env,
  TURBO_TELEMETRY_DISABLED: "1",
  DO_NOT_TRACK: "1",
  OPENAI_AGENTS_DISABLE_TRACING: "1",
  LANGSMITH_TRACING: "false",
  AWS_EC2_METADATA_DISABLED: "true",
};

/** @param {string[]} args */
function pnpm(args) {
  const { status, error } = spawnSync("npx", ["--yes", packageManager, ...args], { cwd: root, env, stdio: "inherit" });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

pnpm(["install", "--frozen-lockfile"]);
pnpm(["run", ...process.argv.slice(2)]);
