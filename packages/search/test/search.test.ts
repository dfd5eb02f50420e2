import { memoryStore, pruneRuns } from "@onceward/core";
import { describe, expect, test, vi } from "vitest";
import { searchCalls, searchRuns } from "../src/index.ts";
import { idsOf, MINUTE, MORNING, newSqlite, runIdsOf, shopOn, withFourMethods } from "./shop.ts";

const STORES = { scan: () => withFourMethods(newSqlite()), index: newSqlite };

describe.for(Object.keys(STORES))("by %s", (source) => {
  async function busyMorning() {
    const store = STORES[source]();
    const shop = shopOn(store);
    await shop.call("ticket-1", { order: "A-17", cents: 500 }, { id: "refund", principal: "ann" });
    await shop.call("ticket-1", { to: "c@example.com" }, { id: "mail", tool: "mail", result: { about: "a-17" } });
    await shop.call("Case a-170", { approve: true }, { id: "asked", principal: "bob" });
    await shop.call("ticket-2", { order: "B-2", lose: true }, { id: "lost", principal: "ann" });
    await shop.call("ticket-1", { order: "A-17" }, { id: "elsewhere", tenant: "other/shop" });
    return { ...shop, store };
  }

  test("each filter narrows the calls, which come newest first", async () => {
    const { searcher } = await busyMorning();
    const warm = searcher();
    for (const [query, ids] of [
      [{}, "elsewhere lost asked mail refund"],
      [{ text: "a-17" }, "elsewhere asked mail refund"],
      [{ text: "A-17", tenant: "default" }, "asked mail refund"],
      [{ text: '"order":"a-17"', tenant: ["default", "nobody"] }, "refund"],
      [{ text: "500" }, "refund"],
      [{ text: "" }, "elsewhere lost asked mail refund"],
      [{ text: "nowhere" }, ""],
      [{ tenant: "other/shop" }, "elsewhere"],
      [{ tenant: [] }, ""],
      [{ tool: "mail" }, "mail"],
      [{ status: ["unknown", "awaiting-approval"] }, "lost asked"],
      [{ principal: "ann" }, "lost refund"],
      [{ since: MORNING + MINUTE, until: new Date(MORNING + 3 * MINUTE) }, "asked mail"],
    ]) {
      for (const runtime of [warm, searcher()]) {
        const found = await searchCalls(runtime, query);
        expect(idsOf(found).join(" "), JSON.stringify(query)).toBe(ids);
        expect(found).toMatchObject({ source, failures: [], total: found.calls.length });
      }
    }
    expect((await searchCalls(warm, { tool: "mail" })).calls).toMatchObject([
      { tenant: "default", runId: "ticket-1", result: { about: "a-17" }, preview: '{"to":"c@example.com"}' },
    ]);
  });

  test("each filter narrows the runs, the last written first", async () => {
    const { searcher, call } = await busyMorning();
    await call("ticket-1", { to: "c@example.com" }, { tool: "mail" });
    const find = async (query) => runIdsOf(await searchRuns(searcher(), { tenant: "default", ...query }));
    expect(await find({})).toEqual(["ticket-1", "ticket-2", "Case a-170"]);
    expect(await find({ status: "blocked" })).toEqual(["ticket-2"]);
    expect(await find({ status: ["ready", "awaiting-approval"] })).toEqual(["ticket-1", "Case a-170"]);
    expect(await find({ text: "CASE" })).toEqual(["Case a-170"]);
    expect(await find({ principal: "ann", until: MORNING + 5 * MINUTE })).toEqual(["ticket-2"]);
    expect((await searchRuns(searcher(), { limit: 1 })).runs).toEqual([
      {
        tenant: "default",
        runId: "ticket-1",
        status: "READY",
        pruned: false,
        calls: 2,
        duplicates: 1,
        updatedAt: MORNING + 5 * MINUTE,
      },
    ]);
  });

  test("a status that time alone changes is current, and a pruned run has no calls", async () => {
    const { searcher, runtime } = await busyMorning();
    const warm = searcher();
    expect(idsOf(await searchCalls(warm, { status: "awaiting-approval" }))).toEqual(["asked"]);
    vi.setSystemTime(MORNING + 120 * MINUTE);
    expect(idsOf(await searchCalls(warm, { status: "denied" }))).toEqual(["asked"]);
    await pruneRuns(runtime, { olderThanMs: 60 * MINUTE, tenant: "other/shop" });
    expect(await searchCalls(warm, { tenant: "other/shop" })).toMatchObject({ calls: [], total: 0 });
    expect(runIdsOf(await searchRuns(warm, { status: "pruned" }))).toEqual(["ticket-1"]);
  });

  test.for([
    ["Straße", "STRASSE"],
    ["ΟΔΟΣ ΑΒ", "οδοσ"],
    ["Jose\u0301", "JOSÉ"],
    ["Ａ－１７", "a-17"],
    ['C:\\new "folder"\nnext', 'c:\\new "folder"\nnext'],
    ["100%_[a]*", "%_[A]*"],
    ["\u{1f4b8} paid", "\u{1f4b8}"],
  ])("%j is found by %j", async ([stored, text]) => {
    const { searcher, call } = shopOn(STORES[source]());
    await call("r", { note: stored }, { id: "hit" });
    await call("r", { note: "100 a" });
    await searchCalls(searcher());
    expect(idsOf(await searchCalls(searcher(), { text }))).toEqual(["hit"]);
  });

  test("text is found at the end of a large result and in a long run, and never across two calls", async () => {
    const { searcher, call } = shopOn(STORES[source]());
    await call("r", { n: -1 }, { id: "large", result: `${"x".repeat(300_000)}needle` });
    await call("r", { n: -2 }, { result: "y".repeat(300_000) });
    for (let n = 0; n < 40; n++)
      await call("r", { n }, { id: `c${n}`, result: `${"z".repeat(9_000)}${n % 19 ? "" : "needle"}` });
    for (const _ of ["while indexing", "once indexed"]) {
      expect(idsOf(await searchCalls(searcher(), { text: "NEEDLE" }))).toEqual(["c38", "c19", "c0", "large"]);
      expect(await searchCalls(searcher(), { text: 'z"{"n"' })).toMatchObject({ total: 0 });
    }
  });

  test("pages lead both ways through calls of one moment, and hold still while new ones arrive", async () => {
    const { searcher, call } = shopOn(STORES[source]());
    for (let n = 0; n < 11; n++) await call(`run-${n >> 2}`, { n }, { id: `${n}`, minutes: 0 });
    const runtime = searcher();
    const pageAt = (cursor) => searchCalls(runtime, { limit: 2, cursor });
    const pages = [await pageAt(undefined)];
    await call("run-9", {}, { id: "new" });
    while (pages.at(-1).cursor) pages.push(await pageAt(pages.at(-1).cursor));
    expect(pages.map((page) => idsOf(page).join())).toEqual(["10,9", "8,7", "6,5", "4,3", "2,1", "0"]);
    expect(pages[0].previousCursor).toBeUndefined();

    const back = [pages.at(-1)];
    while (back.at(-1).previousCursor) back.push(await pageAt(back.at(-1).previousCursor));
    expect(back.map((page) => idsOf(page).join())).toEqual(["0", "2,1", "4,3", "6,5", "8,7", "10,9", "new"]);
    expect(idsOf(await pageAt(back.at(-1).cursor))).toEqual(["10", "9"]);
  });

  test("a damaged run is reported at every search, to its own tenant, and hides no other", async () => {
    const { searcher, store } = await busyMorning();
    await store.journal.append("run/default/damaged", 0, "not a record", false);
    for (const _ of [1, 2]) {
      expect(await searchCalls(searcher())).toMatchObject({
        total: 5,
        failures: [{ tenant: "default", runId: "damaged", error: { code: "journal-corrupt" } }],
      });
      expect(await searchRuns(searcher(), { tenant: "other/shop" })).toMatchObject({ total: 1, failures: [] });
    }
  });

  test("progress is reported, and a signal ends the search", async () => {
    const { searcher } = await busyMorning();
    const stop = new AbortController();
    const stopped = searchCalls(searcher(), { signal: stop.signal, onProgress: () => stop.abort(new Error("enough")) });
    await expect(stopped).rejects.toThrow("enough");
    const counts = [];
    expect(await searchCalls(searcher(), { onProgress: (count) => counts.push(count) })).toMatchObject({ total: 5 });
    expect(counts).toEqual([1, 2, 3, 4]);
  });
});

test.for([
  null,
  "A-17",
  { txet: "A-17" },
  { text: 17 },
  { text: "x".repeat(1_001) },
  { status: "done" },
  { tenant: "" },
  { principal: null },
  { since: "yesterday" },
  { since: 2, until: 1 },
  { until: new Date("never") },
  { limit: 0 },
  { limit: "5" },
  { cursor: "e30" },
  { signal: true },
])("the query %j is refused", async (query) => {
  const runtime = shopOn(memoryStore()).searcher();
  await expect(searchCalls(runtime, query)).rejects.toMatchObject({ code: "invalid-request" });
  await expect(searchRuns(runtime, query)).rejects.toMatchObject({ code: "invalid-request" });
});

test("a store in place of a runtime is refused", async () => {
  await expect(searchCalls(memoryStore())).rejects.toMatchObject({ code: "invalid-request" });
});
