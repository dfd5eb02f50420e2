import { describe, expect, it } from "vitest";
import { inspect } from "../src/index.ts";
import { nodeLines, rechain, replacing, sha256, withNode } from "./support/stored-records.ts";
import { ORDER, OTHER_ORDER, throwing, timesRun, writeTool } from "./support/tools.ts";
import { coded, createWorld, RUN_STREAM } from "./support/world.ts";

/** A run of two refunds, in four records. */
async function written() {
  const world = createWorld();
  const { call, run } = world.worker();
  const refund = writeTool();
  await call(refund, ORDER, "c1");
  const earlierHead = (await inspect(run)).head;
  await call(refund, OTHER_ORDER, "c2");
  return { ...world, refund, earlierHead, head: (await inspect(run)).head };
}

describe("a run's log", () => {
  it("is one chain of SHA-256 hashes of lines, which opens with its format and needs no payload", async () => {
    const { records, head } = await written();
    const lines = (await records()).flatMap(nodeLines);
    expect(JSON.parse(lines[0])).toMatchObject({ kind: "OPENED", format: 1, stream: RUN_STREAM });
    expect([...lines.map((line) => JSON.parse(line).prev), head]).toEqual([null, ...lines.map(sha256)]);
  });

  it("keeps arguments, facts, results and error text out of its nodes, behind salted hashes", async () => {
    const { worker, nodes } = createWorld();
    const echo = writeTool({ execute: (args) => args, repeatAfterMs: 0 });
    for (const tool of [echo, echo, writeTool({ name: "broken", execute: throwing(new Error("secret")) })]) {
      await worker().call(tool, "secret", undefined, { facts: { note: "secret" } });
    }
    expect(JSON.stringify(await nodes())).not.toContain("secret");
    expect(new Set((await nodes()).flatMap(({ payload }) => payload ?? [])).size).toBe(6);
  });
});

describe("reading detects, and starts no tool after,", () => {
  it.each([
    ["a changed node", replacing('"decision":"allow"', '"decision":"deny"')],
    ["a changed payload", replacing('"refund":2', '"refund":3')],
    ["a missing payload", replacing(/\n\{"salt".*"refund":2.*/, "")],
    ["a missing record", (records) => records.toSpliced(1, 1)],
    ["a missing start", (records) => records.slice(2)],
    ["a repeated record", (records) => [...records, records.at(-1)]],
    ["records out of order", ([first, second, third, fourth]) => [first, third, second, fourth]],
    ["a torn record", (records) => records.with(-1, records.at(-1).slice(0, 100))],
    ["an empty record", (records) => [...records, ""]],
    ["another run's log", (records) => rechain(replacing(RUN_STREAM, "run/default/run-2")(records))],
    ["a node that lacks a field", (records) => withNode(records, { at: 0, kind: "DUPLICATE", call: "c3" })],
    ["a node about no call", (records) => withNode(records, { at: 0, kind: "UNKNOWN", call: "c9", attempt: 1 })],
  ])("%s", async (_, change) => {
    const { worker, rewrite, refund } = await written();
    await rewrite(change);
    await expect(inspect(worker().run)).rejects.toEqual(coded("journal-corrupt", RUN_STREAM));
    await expect(worker().call(refund, { cents: 1 })).rejects.toEqual(coded("journal-corrupt", "backup"));
    expect(timesRun(refund)).toBe(2);
  });

  it.each([
    ["a newer format", replacing('"format":1', '"format":2')],
    ["a kind of node that it does not know", (records) => withNode(records, { at: 0, kind: "NOVEL" })],
    ["such a node about a call", (records) => withNode(records, { at: 0, kind: "NOVEL", call: "c1" })],
  ])("%s", async (_, change) => {
    const { worker, rewrite, refund } = await written();
    await rewrite(change);
    await expect(worker().call(refund, { cents: 1 })).rejects.toEqual(coded("format-too-new", "Upgrade"));
    expect(timesRun(refund)).toBe(2);
  });
});

describe("a head that was kept elsewhere", () => {
  it("is accepted as the run grows", async () => {
    const { worker, head, earlierHead } = await written();
    for (const expectHead of [head, earlierHead]) expect((await inspect(worker().run, { expectHead })).head).toBe(head);
  });

  it.each([
    ["a changed last node", (records) => records.with(-1, records.at(-1).replace(/"at":\d+/, '"at":1'))],
    ["a rewritten suffix", (records) => rechain(replacing('"refund":1', '"refund":9')(records))],
    ["a cut tail", (records) => records.slice(0, 2)],
    ["a deleted run", () => []],
  ])("reveals %s, which the chain alone cannot", async (_, change) => {
    const { worker, rewrite, head } = await written();
    await rewrite(change);
    expect((await inspect(worker().run)).status).toBe("READY");
    await expect(inspect(worker().run, { expectHead: head })).rejects.toEqual(coded("head-mismatch"));
  });
});
