import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

/** Runs one of ./programs in a process of its own, through `launcher` if given. It reports in lines of JSON. */
export function startChild(program: string, args: string[], launcher: string[] = []) {
  const file = fileURLToPath(new URL(`programs/${program}.ts`, import.meta.url));
  const [command, ...rest] = [...launcher, process.execPath, "--no-warnings", "--import", "tsx", file, ...args];
  const child = spawn(command, rest, { stdio: ["pipe", "pipe", "inherit"] });
  onTestFinished(() => void child.kill("SIGKILL"));
  const reports = [];
  // Not readline, which would pass on a last line that a kill cut short.
  let unfinished = "";
  child.stdout.setEncoding("utf8").on("data", (text) => {
    const lines = (unfinished + text).split("\n");
    unfinished = lines.pop();
    for (const line of lines) reports.push(JSON.parse(line));
  });
  const ended = once(child, "close").then(([code, signal]) => signal ?? code);
  return { child, reports, ended };
}
