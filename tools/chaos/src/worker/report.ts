import type { Report } from "../protocol.ts";

/** Node writes to a pipe synchronously, on Linux and macOS. */
export function report(line: Report): void {
  process.stdout.write(`${JSON.stringify(line)}\n`);
}
