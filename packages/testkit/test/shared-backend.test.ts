import { expect, test } from "vitest";
import { checkContext } from "../src/conformance/check.ts";
import { openSubject } from "../src/conformance/subject.ts";
import { suiteFor } from "../src/conformance/suite.ts";
import { describeStore, faultyJournal, randomFaults } from "../src/index.ts";
import { backend } from "./backend.ts";

const optionsFor = ({ instance, leases }) => ({ secondInstance: instance, leases: () => leases });

const sound = backend();
describeStore("a sound store whose append has four parameters", sound.instance, optionsFor(sound));

async function runCheck(behaviour, makeStore, options) {
  const checks = Object.values(suiteFor(options)).flatMap(Object.entries);
  const [, check] = checks.find(([name]) => name.includes(behaviour));
  await check(checkContext(await openSubject(makeStore, options), 2_000));
}

test.concurrent.for([
  ["checks and inserts under its own mutex", "exactly one of many racing writers"],
  ["checks and inserts under its own mutex", "eight workers race"],
  ["marks after it writes", "stores an open record with its mark"],
  ["marks before it writes", "clears a mark only with its record"],
  ["deletes before its tombstone", "wherever a prune is cut off"],
  ["revives an expired lease", "lease that has expired"],
  ["refuses its own holder", "again to its own holder"],
])("the suite fails a store that %s: %s", { timeout: 60_000 }, async ([flaw, behaviour]) => {
  const broken = backend(flaw);
  await expect(runCheck(behaviour, broken.instance, optionsFor(broken))).rejects.toMatchObject({
    code: "ERR_ASSERTION",
  });
});

test.for([
  ["marks after it writes, and clears slowly", "the moment that it has closed"],
  ["deletes before its tombstone, slowly", "shows no reader a gap"],
])("with no options, the suite still fails a store that %s", { timeout: 60_000 }, async ([flaw, behaviour]) => {
  await expect(runCheck(behaviour, backend(flaw).instance, {})).rejects.toMatchObject({ code: "ERR_ASSERTION" });
});

test("`checksAfter` fails a store that ignores `after`", async () => {
  await expect(runCheck("another history", backend().instance, { checksAfter: true })).rejects.toMatchObject({
    code: "ERR_ASSERTION",
  });
});

test("a faulty journal passes `after` on", async () => {
  const calls = [];
  const journal = faultyJournal({ append: async (...call) => calls.push(call) }, () => ({ kind: "delay", ms: 0 }));
  await journal.append("run", 1, "second", true, "fir");
  expect(calls).toEqual([["run", 1, "second", true, "fir"]]);
});

test.for([
  () => describeStore("no function", sound.instance()),
  () => describeStore("a misspelt option", sound.instance, { secondinstance: sound.instance }),
  () => describeStore("an option's type", sound.instance, { leases: sound.leases }),
  () => faultyJournal(sound.instance(), () => undefined),
  () => faultyJournal(sound.instance().journal, { kind: "outage" }),
  () => faultyJournal(sound.instance().journal, () => ({ kind: "lostReply" })).list({ prefix: "" }),
  () => randomFaults(),
  () => randomFaults({ seed: 1, lostreply: 0.1 }),
])("misuse %# has a code", async (misuse) => {
  await expect(async () => misuse()).rejects.toMatchObject({ code: "invalid-config" });
});
