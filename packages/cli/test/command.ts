import { spawn } from "node:child_process";
import { once } from "node:events";
import { devNull } from "node:os";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

export const BIN = fileURLToPath(new URL("../bin/onceward.js", import.meta.url));

/** Without the settings of whoever runs the tests, which could name a real store. */
export function environment(env = {}) {
  const noAwsFiles = { AWS_CONFIG_FILE: devNull, AWS_SHARED_CREDENTIALS_FILE: devNull };
  return { PATH: process.env.PATH, ...noAwsFiles, AWS_EC2_METADATA_DISABLED: "true", ...env };
}

export async function run(program, args, { env, input, cwd } = {}) {
  const child = spawn(program, args, { env: environment(env), cwd });
  child.stdin.on("error", () => {}).end(input);
  const [stdout, stderr, [code, signal]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  return { stdout, stderr, code, signal };
}

/** The built command, as a user runs it. */
export const onceward = (args, options) => run(process.execPath, [BIN, ...args], options);

/** Runs a line that the command printed, in a real shell. */
export function inShell(line, options) {
  const env = { ...options?.env, NODE: process.execPath, BIN };
  return run("bash", ["--norc", "-c", `onceward() { "$NODE" "$BIN" "$@"; }; ${line}`], { ...options, env });
}

export async function json(args, options) {
  const { stdout, stderr } = await onceward([...args, "--json"], options);
  if (stdout === "") throw new Error(stderr);
  return JSON.parse(stdout);
}
