import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { callTool, execTool, inspect, sealDecision } from "../src/index.ts";
import { canonicalForm } from "./support/rfc-8785.ts";
import { sha256 } from "./support/stored-records.ts";
import { readTool } from "./support/tools.ts";
import { createWorld } from "./support/world.ts";

const sealOf = (args, tool = "t") => sealDecision(createWorld().worker().run, { tool, args });

describe("a seal is the SHA-256 of the RFC 8785 form", () => {
  it.each([
    ["nested keys, sorted", '{ "b": [3, { "z": 1, "y": 2 }], "a": {} }', '{"a":{},"b":[3,{"y":2,"z":1}]}'],
    ["keys that look like indexes, as text", '{"9":0,"10":0,"":0,"B":0,"a":0}', '{"":0,"10":0,"9":0,"B":0,"a":0}'],
    ["keys by UTF-16 unit, not by code point", '{"\\uff21":0,"\\ud83e\\udd8a":0}', '{"🦊":0,"Ａ":0}'],
    [
      "numbers in their shortest form",
      "[12.500,5E2,-0,0.000001,0.0000001,25e21]",
      "[12.5,500,0,0.000001,1e-7,2.5e+22]",
    ],
    ["the extremes of a double", "[4.9e-324,1.7976931348623157e308]", "[5e-324,1.7976931348623157e+308]"],
    ["only the escapes that are required", '"\\u0041\\/\\u0009\\u001F\\u007f\\u2028"', '"A/\\t\\u001f\u007f\u2028"'],
    ["text that is not normalized", '["n\\u0303","\\u00f1"]', '["n\u0303","\u00f1"]'],
    ["keys that mean something to JavaScript", '{"toJSON":1,"__proto__":{"a":2}}', '{"__proto__":{"a":2},"toJSON":1}'],
  ])("of %s", async (_, json, canonical) => {
    expect(canonicalForm(JSON.parse(json))).toBe(canonical);
    expect(await sealOf(JSON.parse(json))).toBe(sha256(`{"args":${canonical},"tool":"t"}`));
  });
});

describe("for any JSON", () => {
  const RUNS = { seed: 8785, numRuns: 200 };
  const text = fc.oneof(
    fc.string({ unit: "binary", maxLength: 6 }),
    fc.string({ unit: "binary-ascii", maxLength: 6 }),
    fc.constantFrom("__proto__", "toJSON", "constructor", "salt", "2", "10", "\uffff"),
  );
  const number = fc
    .oneof(fc.maxSafeInteger(), fc.double({ noNaN: true, noDefaultInfinity: true }))
    .filter((value) => Math.abs(value) < 2 ** 53 || Math.abs(value) > 1e21);
  const { json } = fc.letrec((tie) => ({
    json: fc.oneof(
      { maxDepth: 4 },
      fc.oneof(fc.constant(null), fc.boolean(), number, text),
      fc.array(tie("json"), { maxLength: 4 }),
      fc.array(fc.tuple(text, tie("json")), { maxLength: 5 }).map(Object.fromEntries),
    ),
  }));

  function withKeysReversed(value) {
    if (Array.isArray(value)) return value.map(withKeysReversed);
    if (typeof value !== "object" || value === null) return value;
    return Object.fromEntries(
      Object.entries(value)
        .map(([key, member]) => [key, withKeysReversed(member)])
        .reverse(),
    );
  }

  it("the seal agrees with an independent implementation", () =>
    fc.assert(
      fc.asyncProperty(text.filter(Boolean), json, async (tool, args) => {
        expect(await sealOf(args, tool)).toBe(sha256(canonicalForm({ tool, args })));
      }),
      RUNS,
    ));

  it("the order of keys makes no difference, nor does the way in", () =>
    fc.assert(
      fc.asyncProperty(json, async (args) => {
        const { run } = createWorld().worker();
        await callTool(run, readTool({ name: "t" }), withKeysReversed(args));
        expect((await inspect(run)).receipts[0].seal).toBe(await sealOf(args));
      }),
      RUNS,
    ));

  it("another worker's tool gets what was sealed, with its keys in their order", () =>
    fc.assert(
      fc.asyncProperty(json, async (args) => {
        const { worker } = createWorld();
        const seal = await sealDecision(worker().run, { tool: "t", args });
        expect(await execTool(worker().run, seal, (given) => JSON.stringify(given))).toBe(JSON.stringify(args));
      }),
      RUNS,
    ));
});
