import type { Report } from "../protocol.ts";

/** A short line reaches the pipe before this returns, so a kill cannot lose it. */
export function report(line: Report): void {
  process.stdout.write(`${JSON.stringify(line)}\n`);
}
