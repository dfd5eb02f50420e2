import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

/** Call it outside any test. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "onceward-cli-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
