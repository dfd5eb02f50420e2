import { memoryStore } from "@onceward/core";
import { describe, expect, test } from "vitest";
import { readStream, writeStream } from "../src/conformance/whole-streams.ts";
import { faultyJournal, randomFaults } from "../src/index.ts";

const unavailable = { code: "store-unavailable" };
const first = { position: 0, record: "first" };

function struckBy(fault) {
  const { journal } = memoryStore();
  return { journal, faulty: faultyJournal(journal, () => fault) };
}

describe("faultyJournal", () => {
  test("an outage rejects every method and changes nothing", async () => {
    const { journal, faulty } = struckBy({ kind: "outage" });
    await writeStream(journal, "s", ["first"]);
    await expect(faulty.append("s", 1, "second", false)).rejects.toMatchObject(unavailable);
    await expect(faulty.prune("s", 1, "tombstone")).rejects.toMatchObject(unavailable);
    await expect(faulty.list({ prefix: "" })).rejects.toMatchObject(unavailable);
    await expect(readStream(faulty, "s")).rejects.toMatchObject(unavailable);
    await faulty.settled();
    expect(await readStream(journal, "s")).toEqual([first]);
  });

  test("an append whose reply is lost has landed", async () => {
    const { journal, faulty } = struckBy({ kind: "lost-reply" });
    await expect(faulty.append("s", 0, "first", false)).rejects.toMatchObject(unavailable);
    expect(await readStream(journal, "s")).toEqual([first]);
  });

  test("a read whose reply is lost breaks off after one record", async () => {
    const { journal, faulty } = struckBy({ kind: "lost-reply" });
    await writeStream(journal, "s", ["first", "second"]);
    const entries = faulty.read("s", 0)[Symbol.asyncIterator]();
    expect((await entries.next()).value).toEqual(first);
    await expect(entries.next()).rejects.toMatchObject(unavailable);
  });

  test("a delayed append can be overtaken, and is answered", async () => {
    const { journal, faulty } = struckBy({ kind: "delay", ms: 5 });
    const delayed = faulty.append("s", 0, "slow", false);
    await journal.append("s", 0, "first", false);
    expect(await delayed).toBe("taken");
    expect(await readStream(faulty, "s")).toEqual([first]);
  });

  test("a late append lands after its caller was told that it failed", async () => {
    const { journal, faulty } = struckBy({ kind: "late-landing", ms: 20 });
    await expect(faulty.append("s", 0, "first", false)).rejects.toMatchObject(unavailable);
    await expect(faulty.append("gap", 7, "refused when it lands", false)).rejects.toMatchObject(unavailable);
    expect(await readStream(journal, "s")).toEqual([]);
    await faulty.settled();
    expect(await readStream(journal, "s")).toEqual([first]);
  });

  test("the script sees each call, counted by method", async () => {
    const calls = [];
    const faulty = faultyJournal(memoryStore().journal, (call) => void calls.push(call));
    await writeStream(faulty, "s", ["first", "second"]);
    expect(await readStream(faulty, "s")).toHaveLength(2);
    expect(calls).toEqual([
      { method: "append", index: 0, stream: "s", position: 0, record: "first" },
      { method: "append", index: 1, stream: "s", position: 1, record: "second" },
      { method: "read", index: 0, stream: "s" },
    ]);
  });
});

describe("randomFaults", () => {
  const shares = { outage: 0.1, lostReply: 0.2, delay: 0.3, lateLanding: 0.15, maxDelayMs: 8 };
  const draw = (seed) => {
    const script = randomFaults({ seed, ...shares });
    return Array.from({ length: 4_000 }, (_, index) => script({ method: "list", index }));
  };

  test("repeats itself for one seed, and differs for another", () => {
    expect(draw(1)).toEqual(draw(1));
    expect(draw(1)).not.toEqual(draw(2));
  });

  test("strikes each share of the calls, within the longest delay", () => {
    const faults = draw(1);
    const expected = { outage: 0.1, "lost-reply": 0.2, delay: 0.3, "late-landing": 0.15 };
    for (const [kind, share] of Object.entries(expected)) {
      expect(Math.abs(faults.filter((fault) => fault?.kind === kind).length / 4_000 - share)).toBeLessThan(0.025);
    }
    expect(Math.max(...faults.map((fault) => fault?.ms ?? 0))).toBe(8);
  });

  test.each([{ outage: 10 }, { delay: -0.1 }, { outage: 0.6, lostReply: 0.6 }, { maxDelayMs: Number.NaN }])(
    "refuses %o",
    (options) => expect(() => randomFaults({ seed: 1, ...options })).toThrow(/as a fraction/),
  );
});
