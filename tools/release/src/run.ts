import { execFile } from "node:child_process";

const TIMEOUT_MS = 10 * 60_000;

/** Runs a program and returns its standard output. If it fails, the error holds all that it printed. */
export function run(command: string, args: string[], cwd: string, env = process.env): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile(command, args, { cwd, env, timeout: TIMEOUT_MS, maxBuffer: 2 ** 26 }, (error, stdout) =>
      error ? reject(Object.assign(new Error(`${error.message}\n${stdout}`), { stdout })) : resolve(stdout),
    ).stdin?.end();
  });
}
