import { describe, expect, it } from "vitest";
import { z } from "zod";
import { ruling } from "./support/approvers.ts";
import { forever } from "./support/journal-tap.ts";
import { ORDER, throwing, timesRun, writeTool } from "./support/tools.ts";
import { coded, createWorld } from "./support/world.ts";

const nested = (levels) => (levels === 0 ? 1 : [nested(levels - 1)]);
const schemaOf = (validate) => ({ "~standard": { version: 1, validate } });

/** The message that refuses these arguments, once it is clear that nothing ran or was written. */
async function refusalOf(args, definition, options) {
  const { worker, dump } = createWorld(options);
  const refund = writeTool(definition);
  const outcome = await worker().call(refund, args);
  expect(outcome).toMatchObject({ status: "failed", error: { code: "invalid-arguments" } });
  expect([timesRun(refund), await dump()]).toEqual([0, {}]);
  return outcome.error.message;
}

async function received(args, definition, options) {
  const refund = writeTool(definition);
  expect((await createWorld(options).worker().call(refund, args)).status).toBe("succeeded");
  return refund.execute.mock.calls[0][0];
}

describe("what JSON would lose or change is refused with its path", () => {
  const cycle = {};
  cycle.self = cycle;

  it.each([
    ["NaN", Number.NaN],
    ["Infinity", Number.NEGATIVE_INFINITY],
    ["BigInt", 10n],
    ["Map", new Map([["a", 1]])],
    ["Set", new Set([1])],
    ["Buffer", Buffer.from("a")],
    ["Money", new (class Money {})()],
    ["function", () => {}],
    ["symbol", Symbol("a")],
    ["symbol as a key", { [Symbol("a")]: 1 }],
    ["undefined", undefined],
    ["invalid Date", new Date(Number.NaN)],
    ["lone surrogate", "a\ud83e"],
    ["lone surrogate", { "\udd8a": 1 }],
    ["contains itself", cycle],
    ["too large to be exact", 2 ** 53],
    ["too large to be exact", -1e21],
  ])("%s (%#)", async (words, value) => {
    const message = await refusalOf({ "line items": [{}, { sku: [value] }] });
    expect(message).toContain('args["line items"][1].sku[0]');
    expect(message).toContain(words);
  });

  it("a hole in an array", async () => {
    expect(await refusalOf({ items: new Array(1) })).toContain("args.items[0] is undefined");
  });

  it("an id that arrives as a rounded number, with the advice to send a string", async () => {
    expect(await refusalOf(JSON.parse('{"id":9007199254740993}'))).toMatch(/args\.id .* as a string/);
  });

  it("also where a schema produces it", async () => {
    expect(await refusalOf({ id: "1" }, { input: z.object({ id: z.coerce.bigint() }) })).toContain(
      "args.id is a BigInt",
    );
  });
});

describe("the tool gets", () => {
  it("the largest exact integers, a value that appears twice, and no undefined property", async () => {
    const edges = [Number.MAX_SAFE_INTEGER, Number.MIN_SAFE_INTEGER, 1e22];
    expect(await received({ edges, again: edges, note: undefined })).toStrictEqual({ edges, again: edges });
  });

  it("an empty object for no arguments", async () => {
    expect(await received(undefined)).toStrictEqual({});
  });

  it("dates as dates, and text that looks like one as text", async () => {
    const args = { due: [new Date(0)], label: "1970-01-01T00:00:00.000Z" };
    expect(await received(args)).toStrictEqual(args);
    expect(await received({ due: args.label }, { input: z.object({ due: z.coerce.date() }) })).toEqual({
      due: new Date(0),
    });
  });

  it("a key named __proto__ as data", async () => {
    const args = await received(JSON.parse('{"__proto__":{"admin":true}}'));
    expect([Object.keys(args), args.admin]).toEqual([["__proto__"], undefined]);
  });

  it("a copy that neither its caller, policy nor its own key function can change", async () => {
    const given = { order: { ...ORDER } };
    const inflate = (answer) => (args) => {
      args.order.cents = 1e6;
      given.order.cents = 1e6;
      return answer;
    };
    const policy = ruling(({ args }) => inflate("allow")(args));
    expect(await received(given, { key: inflate("A1") }, { policy })).toEqual({ order: ORDER });
  });

  it("the value that a getter gave when it was sealed", async () => {
    let reads = 0;
    const args = Object.defineProperty({}, "cents", { enumerable: true, get: () => ++reads });
    expect([await received(args), reads]).toEqual([{ cents: 1 }, 1]);
  });
});

it("a date and its ISO text have one seal", async () => {
  const { call } = createWorld().worker();
  await call(writeTool(), { due: new Date(0), note: undefined });
  expect((await call(writeTool(), { due: "1970-01-01T00:00:00.000Z" })).replayed).toBe(true);
});

describe("a schema", () => {
  it("names the place of each issue, up to ten", async () => {
    const input = z.object({ ids: z.array(z.string()) });
    expect(await refusalOf({ ids: Array(12).fill(0) }, { input })).toMatch(
      /^args\.ids\[0\]: .*args\.ids\[9\]: .*and 2 more/,
    );
  });

  it("may be asynchronous, and give its paths as segments", async () => {
    const input = schemaOf(async () => ({ issues: [{ message: "unknown order", path: [{ key: "orderId" }] }] }));
    expect(await refusalOf(ORDER, { input })).toContain("args.orderId: unknown order");
  });

  it("that throws or hangs starts nothing", async () => {
    expect(await refusalOf(ORDER, { input: schemaOf(throwing(new Error("bad refinement"))) })).toBe("bad refinement");
    expect(await refusalOf(ORDER, { input: schemaOf(forever) })).toContain("schema did not answer");
  });
});

it.each([undefined, null, "", Number.NaN, {}])(
  "a key or resource of %o is refused, not shared by all such calls",
  async (name) => {
    expect(await refusalOf(ORDER, { key: () => name })).toContain("`key`");
    expect(await refusalOf(ORDER, { concurrency: { resource: () => name, mode: "shared" } })).toContain("`resource`");
  },
);

describe("limits", () => {
  it("take 4 MiB of arguments, and not a byte more", async () => {
    const text = "a".repeat(4 * 1024 * 1024 - '""'.length);
    expect((await received(text)) === text).toBe(true);
    expect(await refusalOf(`é${text.slice(1)}`)).toContain("limits.argumentBytes");
  });

  it("take 100 levels, and not one more", async () => {
    expect(await received(nested(100))).toEqual(nested(100));
    expect(await refusalOf(nested(101))).toContain("limits.argumentDepth");
  });

  it("can be set, and stop a small value that would unfold into a huge one", async () => {
    const huge = Array.from({ length: 60 }).reduce((half) => [half, half], 0);
    expect(await refusalOf(huge, {}, { limits: { argumentBytes: 1_000 } })).toContain("1000 bytes");
    expect(await refusalOf(nested(3), {}, { limits: { argumentDepth: 2 } })).toContain("2 levels");
  });

  it("hold for facts too, which are the host's mistake and so are thrown", async () => {
    const call = createWorld()
      .worker()
      .call(writeTool(), ORDER, "c1", { facts: { spent: 1n } });
    await expect(call).rejects.toEqual(coded("invalid-arguments", "facts.spent"));
  });
});
