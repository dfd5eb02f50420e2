import { createHash, randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { inflateRawSync } from "node:zlib";
import { encryptedStore, OncewardError, pruneRuns } from "@onceward/core";
import { faultyJournal, randomFaults } from "@onceward/testkit";
import { expect, test } from "vitest";
import { eraseRuns, searchCalls, searchRuns, updateIndex } from "../src/index.ts";
import { idsOf, newSqlite, shopOn, withFourMethods } from "./shop.ts";

async function indexRecords({ journal }) {
  const records = [];
  for await (const { record } of journal.read("search/1", 0)) records.push(record);
  return records;
}

/** All that the index holds, unpacked. */
async function indexText(store) {
  const lines = (await indexRecords(store)).flatMap((record) => record.split("\n").slice(2));
  return lines.map((line) => inflateRawSync(Buffer.from(line, "base64"))).join();
}

const withJournal = (store, changes) => ({ ...store, journal: { ...store.journal, ...changes } });
const newKey = () => [{ id: "1", key: randomBytes(32) }];

async function customers(store = newSqlite()) {
  const shop = shopOn(store);
  for (const name of ["ann", "bob", "cy"])
    await shop.call(
      `run-${name.length}${name[0]}`,
      { card: `secret of ${name}` },
      { id: `${name[0]}1`, principal: name, minutes: 2 },
    );
  return { ...shop, store };
}

async function runsRead(runtime) {
  let count = 0;
  await searchRuns(runtime, { onProgress: () => count++ });
  return count;
}

test("a search reads only the runs that have grown since any process last searched, and else writes nothing", async () => {
  const { searcher, call, store } = await customers();
  const warm = searcher();
  expect(await indexRecords(store)).toEqual([]);
  expect(await runsRead(warm)).toBe(3);
  await call("run-3a", { card: "another" });
  expect([await runsRead(searcher()), await runsRead(warm), await runsRead(searcher())]).toEqual([1, 0, 0]);
  expect(await indexRecords(store)).toHaveLength(2);
});

test("an encrypted store's index is encrypted, and other keys neither write nor spoil it", async () => {
  const plain = newSqlite();
  const { searcher } = await customers(encryptedStore(plain, newKey()));
  const strangers = [plain, encryptedStore(plain, newKey())].map((store) => searcher(store));
  for (const records of [0, 1]) {
    for (const stranger of strangers) {
      expect(await searchCalls(stranger)).toMatchObject({ calls: [], failures: { length: 3 } });
      await eraseRuns(stranger, { principal: "ann" });
    }
    expect(await indexRecords(plain)).toHaveLength(records);
    expect(await searchCalls(searcher(), { text: "SECRET" })).toMatchObject({ total: 3, source: "index" });
  }
  expect(await indexRecords(plain)).toEqual([expect.stringMatching(/^onceward\.encrypted\/[^\n]+$/)]);
});

test("erasing takes a customer's text out of the index and out of the file, and keeps the others'", async () => {
  const { searcher, store } = await customers();
  await updateIndex(searcher());
  const [before] = await indexRecords(store);
  expect(await indexText(store)).toContain("secret of ann");
  expect(await eraseRuns(searcher(), { principal: "ann" })).toMatchObject({ pruned: 1, kept: [] });
  expect(await indexText(store)).not.toContain("ann");
  expect(await runsRead(searcher())).toBe(0);
  expect(idsOf(await searchCalls(searcher(), { text: "secret" }))).toEqual(["c1", "b1"]);
  await store.close();
  for (const gone of ["secret of ann", before.split("\n")[3]])
    expect(readFileSync(store.path).includes(gone)).toBe(false);
});

test("a run that was pruned without the index leaves it at the next search", async () => {
  const { searcher, store, runtime } = await customers();
  await updateIndex(runtime);
  await pruneRuns(runtime, { runIds: ["run-3b"] });
  expect(await searchCalls(searcher(), { text: "bob" })).toMatchObject({ total: 0 });
  expect(await indexText(store)).not.toContain("bob");
});

test("erasing empties an index that came with a migration into a store that keeps none", async () => {
  const { searcher, store } = await customers();
  await updateIndex(searcher());
  await eraseRuns(searcher(withFourMethods(store)), { principal: "ann" });
  expect(await indexText(store)).not.toContain("secret");
});

test("erasing builds no index", async () => {
  const { runtime, store } = await customers();
  await eraseRuns(runtime, { principal: "ann" });
  expect(await indexRecords(store)).toEqual([]);
});

test("a damaged index is passed over with a warning, and rebuilding or erasing replaces it", async () => {
  const { searcher, store } = await customers();
  const warm = searcher();
  const damage = async () => {
    await updateIndex(warm);
    for (let position = 0; (await store.journal.append("search/1", position, "damage", false)) === "taken"; )
      position++;
  };
  await damage();
  expect(await searchCalls(warm)).toMatchObject({
    total: 3,
    source: "scan",
    warning: expect.stringContaining("--rebuild"),
  });
  expect(await updateIndex(searcher(), { rebuild: true })).toEqual({ indexed: true, runs: 3, calls: 3, failures: [] });
  expect(await searchCalls(warm)).toMatchObject({ total: 3, source: "index" });
  await damage();
  await eraseRuns(warm, { principal: "ann" });
  expect(await indexText(store)).not.toContain("ann");
  expect(await searchCalls(searcher())).toMatchObject({ total: 2, source: "index" });
});

test("someone who may only read gets whole results and a warning, and cannot take an erasure for done", async () => {
  const { searcher, store } = await customers();
  const append = () => Promise.reject(new OncewardError("store-misconfigured", "Permission denied."));
  const reader = searcher(withJournal(store, { append }));
  expect(await searchCalls(reader, { text: "bob" })).toMatchObject({
    total: 1,
    warning: expect.stringContaining("denied"),
  });
  await expect(updateIndex(reader)).rejects.toMatchObject({ code: "store-misconfigured" });
});

test("the index of a run that keeps growing stays within bounds", async () => {
  const { searcher, call, store } = await customers();
  const runtime = searcher();
  for (let n = 0; n < 40; n++) {
    await call("long", { n }, { result: "x".repeat(10_000) });
    await updateIndex(runtime);
  }
  // Forty readings of it take 8 MB.
  expect((await indexText(store)).length).toBeLessThan(3_500_000);
  expect(await searchCalls(searcher(), { text: "xx" })).toMatchObject({ total: 40 });
});

test.for([1, 2, 3])(
  "racing searches, erasures and rebuilds under faults leave an index that agrees with a scan (seed %i)",
  async (seed) => {
    const store = newSqlite();
    const { searcher, call } = shopOn(store);
    let rolls = 0;
    const roll = (sides) => createHash("sha256").update(`${seed} ${rolls++}`).digest().readUInt32BE() % sides;
    const processes = [1, 2, 3].map((n) => {
      const faults = randomFaults({ seed: `${seed} ${n}`, lostReply: 0.05, delay: 0.3, maxDelayMs: 4 });
      // One in thirty of the index's appends is the last thing that its search does.
      const journal = faultyJournal(store.journal, faults);
      const append = (stream, ...rest) =>
        stream === "search/1" && roll(30) === 0
          ? Promise.reject(new OncewardError("store-full", "Cut off."))
          : journal.append(stream, ...rest);
      return searcher({ ...store, journal: { ...journal, append } });
    });
    const works = [
      (runtime) => searchCalls(runtime, { text: `word ${roll(4)}` }),
      (runtime) => searchRuns(runtime),
      (runtime) => searchRuns(runtime),
      (runtime) => eraseRuns(runtime, { runIds: [`run-${roll(20)}`] }),
      (runtime) => updateIndex(runtime, { rebuild: roll(3) === 0 }),
    ];
    for (let round = 0; round < 25; round++) {
      const calls = [1, 2, 3].map(() => {
        const runId = `run-${roll(roll(2) ? 3 : 20) + (round >> 3)}`;
        return call(
          runId,
          { n: rolls, note: `word ${roll(4)} of <${runId}>` },
          { result: "x".repeat(roll(2) * 50_000) },
        );
      });
      await Promise.allSettled([...calls, ...processes.map((runtime) => works[roll(works.length)](runtime))]);
      const query = { text: `word ${roll(4)}`, limit: 1_000 };
      const truth = await searchCalls(searcher(withFourMethods(store)), query);
      const found = await searchCalls(round % 2 ? searcher() : processes[0], query);
      expect([found.source, found.total, idsOf(found)], `round ${round}`).toEqual(["index", truth.total, idsOf(truth)]);
    }
    const pruned = await searchRuns(searcher(), { status: "pruned" });
    const text = await indexText(store);
    expect(pruned.total).toBeGreaterThan(0);
    for (const { runId } of pruned.runs) expect(text.includes(`<${runId}>`), runId).toBe(false);
  },
);
