// The pinned pnpm, on a machine that has only Node and npm. Plain JavaScript, as nothing is installed yet.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));
/** @type {{ packageManager: string }} */
const { packageManager } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

const env = {
  ...process.env,
  TURBO_TELEMETRY_DISABLED: "1",
  DO_NOT_TRACK: "1",
  OPENAI_AGENTS_DISABLE_TRACING: "1",
  LANGSMITH_TRACING: "false",
  AWS_EC2_METADATA_DISABLED: "true",
};

/**
 * Runs pnpm at the root, and ends this process if it fails.
 * @param {string[]} args
 */
export function pnpm(args) {
  const { status, error } = spawnSync("npx", ["--yes", packageManager, ...args], { cwd: root, env, stdio: "inherit" });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * Installs the workspace. Its only install script is better-sqlite3's, which left to itself would download a binary,
 * or else Node's headers. These are flags and not variables because npm warns of settings that it does not know.
 * @param {string[]} args
 */
export function install(args = []) {
  const nodeFolder = join(process.execPath, "../..");
  const headers = existsSync(join(nodeFolder, "include/node/node.h")) ? [`--config.nodedir=${nodeFolder}`] : [];
  const compile = ["--config.build-from-source=true", "--config.jobs=max", ...headers];
  const hasOwnSqlite = process.getBuiltinModule("node:sqlite") !== undefined;
  pnpm(["install", "--frozen-lockfile", ...(hasOwnSqlite ? ["--ignore-scripts"] : compile), ...args]);
}
