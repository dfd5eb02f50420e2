import { expect } from "vitest";

/** A command's end when it refuses: an exit code, a message, and nothing on standard output. */
export function refusal(code, message) {
  return { code, signal: null, stdout: "", stderr: expect.stringMatching(message) };
}
