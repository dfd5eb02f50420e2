import { setTimeout as sleep } from "node:timers/promises";
import { allowAll, callTool, createRuntime, defineTool, memoryStore, openTrajectory } from "@onceward/core";
import { expect, test } from "vitest";
import { proveIdempotent } from "../src/index.ts";

const DAY = 86_400_000;

/** A tool over a provider, which `charge` plays with a list of the keys that it has charged under. */
function setUp(charge, more = {}) {
  const ledger = [];
  const execute = (args, context) => charge(ledger, context, args);
  const tool = defineTool({ name: "charge", effect: "IDEMPOTENT_WRITE", execute, ...more });
  const options = { args: { cents: 5 }, countEffects: () => ledger.length, keyWindowMs: DAY };
  return { ledger, tool, prove: (changes = {}) => proveIdempotent(tool, { ...options, ...changes }) };
}

function honoursKeys(ledger, { idempotencyKey }) {
  if (!ledger.includes(idempotencyKey)) ledger.push(idempotencyKey);
  return "charged";
}

test("a proof names the tool, survives JSON, and lets core retry an unknown outcome", async () => {
  let loseReply = false;
  const { ledger, tool, prove } = setUp(
    (ledger, context) => {
      const result = honoursKeys(ledger, context);
      if (loseReply && context.fence === 1) throw new Error("socket hang up");
      return result;
    },
    { version: "7" },
  );
  const proof = JSON.parse(JSON.stringify(await prove()));
  expect(proof).toEqual({ format: "onceward.idempotency-proof/1", tool: "charge", toolVersion: "7", keyWindowMs: DAY });

  loseReply = true;
  const askTwice = async (idempotencyProofs) => {
    const run = openTrajectory(createRuntime({ store: memoryStore(), policy: allowAll, idempotencyProofs }), "run");
    await callTool(run, tool, { cents: 5 });
    return (await callTool(run, tool, { cents: 5 })).status;
  };
  expect([await askTwice([]), await askTwice([proof])]).toEqual(["blocked", "succeeded"]);
  expect(ledger).toHaveLength(3);
});

test("a provider that turns away a key while it is in use is proved", async () => {
  let busy = false;
  const { prove } = setUp(async (ledger, context) => {
    if (busy) throw new Error("409");
    busy = true;
    await sleep(5);
    busy = false;
    return honoursKeys(ledger, context);
  });
  await expect(prove()).resolves.toMatchObject({ tool: "charge" });
});

test("each run gets its own copy of the schema's output, and the next fence", async () => {
  const seen = [];
  const validate = ({ cents }) => ({ value: { cents: Number(cents) } });
  const { prove } = setUp(
    (ledger, context, args) => {
      seen.push([context.fence, args.cents++]);
      return honoursKeys(ledger, context);
    },
    { input: { "~standard": { version: 1, vendor: "test", validate } } },
  );
  await prove({ args: { cents: "3" } });
  expect(seen).toEqual([1, 2, 3, 4, 5, 6, 7].map((fence) => [fence, 3]));
});

async function looksThenCharges(ledger, { idempotencyKey }) {
  if (ledger.includes(idempotencyKey)) return;
  await sleep(5);
  ledger.push(idempotencyKey);
}

function throwsOnARepeat(ledger, { idempotencyKey }) {
  if (ledger.includes(idempotencyKey)) throw new Error("already charged");
  ledger.push(idempotencyKey);
}

const keyedBy = (keyOf) => (ledger, context) => honoursKeys(ledger, { idempotencyKey: keyOf(context) });

test.each([
  ["ignores the key", (ledger) => ledger.push("charge"), "made 5 effects"],
  ["adds the attempt to the key", keyedBy(({ idempotencyKey, fence }) => idempotencyKey + fence), "made 5 effects"],
  ["looks and then charges", looksThenCharges, "5 runs at once under one key made 5 effects"],
  ["forgets a key once it has answered", keyedBy(({ fence }) => fence > 5), "6 runs under one key made 2 effects"],
  ["has no effect that is counted", () => "charged", "made 0 effects"],
  ["always throws", () => Promise.reject("no route"), "every run threw (no route)"],
  ["throws on a repeat", throwsOnARepeat, "a repeat threw (already charged)"],
])("a tool that %s gets no proof", async (_flaw, charge, why) => {
  await expect(setUp(charge).prove()).rejects.toMatchObject({
    code: "not-idempotent",
    message: expect.stringContaining(why),
  });
});

test("a run that outlasts its timeout is aborted, and there is no proof", async () => {
  const signals = [];
  const hangs = (_ledger, { signal }) => new Promise(() => signals.push(signal));
  await expect(setUp(hangs, { timeoutMs: 200 }).prove()).rejects.toThrow("outlasted its `timeoutMs`");
  expect(signals[0].aborted).toBe(true);
});

test.each([
  ["another effect class", { effect: "NON_IDEMPOTENT_WRITE" }, {}, "invalid-config"],
  ["no counter", {}, { countEffects: undefined }, "invalid-config"],
  ["a counter that returns the ledger", {}, { countEffects: () => [] }, "invalid-config"],
  ["no key window", {}, { keyWindowMs: undefined }, "invalid-config"],
  ["a key window in seconds", {}, { keyWindowMs: 86_400 }, "invalid-config"],
  ["arguments that JSON would change", {}, { args: { cents: Number.NaN } }, "invalid-arguments"],
])("a request with %s is refused before the tool runs", async (_mistake, definition, options, code) => {
  const { ledger, prove } = setUp(honoursKeys, definition);
  await expect(prove(options)).rejects.toMatchObject({ code });
  expect(ledger).toEqual([]);
});
