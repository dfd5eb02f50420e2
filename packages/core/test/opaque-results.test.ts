import { Readable } from "node:stream";
import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { toResultJson } from "../src/format/result-json.ts";
import { recordStep } from "../src/index.ts";
import { ORDER, writeTool } from "./support/tools.ts";
import { coded, createWorld } from "./support/world.ts";

describe.each([
  ["Map", () => new Map([["id", "re_1"]])],
  ["Set", () => new Set([1])],
  ["Response", () => new Response("re_1")],
  ["web stream", () => new ReadableStream()],
  ["Node stream", () => Readable.from(["re_1"])],
  ["Buffer over the limit", () => Buffer.alloc(9 * 1024 * 1024)],
])("a %s", (_, make) => {
  it("reaches its caller as it is, and replays as omitted", async () => {
    const value = make();
    const { call } = createWorld().worker();
    const tool = writeTool({ execute: () => value });
    expect(Object.is((await call(tool, ORDER, "c1")).result, value)).toBe(true);
    expect(await call(tool, ORDER, "c1")).toMatchObject({ status: "succeeded", resultOmitted: true });
  });

  it("is refused as a step", async () => {
    await expect(recordStep(createWorld().worker().run, "s", make)).rejects.toEqual(coded("invalid-request"));
  });
});

it("a Buffer is measured before it is copied", () => {
  const toJSON = vi.fn();
  expect(toResultJson({ file: Object.assign(Buffer.alloc(600), { toJSON }) }, 1000).problem).toContain("resultBytes");
  expect(toJSON).not.toHaveBeenCalled();
});

it("a part that JSON empties is listed, for the first caller, a replay and a key's rival", async () => {
  const { call, inRun } = createWorld().worker();
  const tool = writeTool({ key: () => "A1", execute: () => ({ id: 1, lines: [new Map([[1, 2]])] }) });
  const expected = { result: { id: 1, lines: [{}] }, resultGaps: ["result.lines[0]"] };
  for (const ask of [call, call, inRun("run-2").call]) expect(await ask(tool, ORDER, "c1")).toMatchObject(expected);
});

it.each([function* () {}, async function* () {}])("a generator is no success", async (generate) => {
  const outcome = await createWorld()
    .worker()
    .call(writeTool({ execute: () => generate() }), ORDER);
  expect(outcome).toMatchObject({ status: "blocked", error: { message: expect.stringContaining("generator") } });
});

it("any other result is stored as JSON.stringify has it", () => {
  const anything = fc.anything({
    withBoxedValues: true,
    withDate: true,
    withTypedArray: true,
    withSparseArray: true,
    withMap: true,
  });
  const agrees = (inner) => {
    const { text, value } = toResultJson({ inner }, 1e6);
    expect(text).toBe(JSON.stringify({ inner }));
    expect(value).toEqual(JSON.parse(text));
  };
  fc.assert(fc.property(anything, agrees), { seed: 1, numRuns: 1000 });
});
