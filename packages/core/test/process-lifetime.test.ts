import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { it } from "vitest";

const PROGRAM = fileURLToPath(new URL("fixtures/host-program.mjs", import.meta.url));

// Leaving early is an exit with no output. A timer left behind is set for hours, so the process is killed instead.
it.concurrent.for([
  ["a success", "succeeded"],
  ["a tool that ignores its timeout", "blocked"],
  ["a store that refuses the result", "unrecorded"],
  ["a store that hangs on the result", "unrecorded"],
  ["a store that refuses the start", "store-unavailable"],
  ["a store that hangs behind background work", "store-unavailable"],
  ["a policy that hangs", "denied"],
  ["a busy gate", "in-progress"],
  ["another worker's write", "in-progress"],
  ["a dead worker's lease", "BLOCKED_NEEDS_GATE"],
])("a process waits for %s, hears %s, and then exits by itself", async ([scene, answer], { expect }) => {
  const exit = await promisify(execFile)(process.execPath, [PROGRAM, scene], { timeout: 90_000 });
  expect(exit).toEqual({ stdout: `${answer}\n`, stderr: "" });
});
