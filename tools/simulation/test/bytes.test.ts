import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { compare, record } from "../src/bytes/recording.ts";
import { builtCore } from "../src/releases.ts";

test("two recordings of one core are identical, and those of another differ", { timeout: 300_000 }, async () => {
  const folder = mkdtempSync(join(tmpdir(), "onceward-bytes-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [first, second, changed] = ["first", "second", "changed"].map((name) => join(folder, name));
  const createRuntime = (options) => builtCore.createRuntime({ ...options, settleMs: 501 });
  await record(builtCore, first, 1, 5);
  await record(builtCore, second, 1, 5);
  await record({ ...builtCore, createRuntime }, changed, 1, 5);

  expect(compare(first, second)).toEqual({ seeds: 5, differences: [] });
  const [{ before, after }] = compare(first, changed).differences;
  expect(before.record).toContain('"settleMs":500');
  expect(after.record).toContain('"settleMs":501');
  expect(() => compare(first, folder)).toThrow("Record the same seeds");
});
