import { allowAll, callTool, createRuntime, defineTool, inspect, memoryStore, openTrajectory } from "@onceward/core";
import { describe, expect, it } from "vitest";
import { SETTLE_MS } from "../src/protocol.ts";
import { judge } from "../src/verdict/judge.ts";
import { readJournal } from "../src/verdict/read-journal.ts";

const payment = { orderId: "A", paymentId: "p1" };

/** One order, paid once through the real core. `damage` changes the records that the judge is then shown. */
async function evidenceAfter(damage = (records) => records) {
  const store = memoryStore();
  const trajectory = openTrajectory(createRuntime({ store, policy: allowAll }), "run");
  const pay = defineTool({ name: "pay", effect: "NON_IDEMPOTENT_WRITE", execute: () => payment });
  const { toolCallId } = await callTool(trajectory, pay, {});
  const acknowledgements = [{ ...payment, runId: "run", toolCallId, replayed: false, at: Date.now() }];
  const heads = [{ runId: "run", head: (await inspect(trajectory)).head }];

  const damaged = memoryStore();
  const [stream] = (await store.journal.list({ prefix: "" })).streams;
  const records = [];
  for await (const { record } of store.journal.read(stream, 0)) records.push(record);
  for (const [position, record] of damage(records).entries()) {
    await damaged.journal.append(stream, position, record, false);
  }
  const journal = await readJournal(damaged, ["run"], { heads, acknowledgements });
  return { orderIds: new Set(["A"]), ledger: [payment], fencedOff: [], acknowledgements, journal };
}

const verdictOn = (evidence) => Object.entries(judge(evidence)).flatMap(([kind, { length }]) => (length ? kind : []));

describe("the judge", () => {
  it("finds nothing wrong with a clean run", async () => {
    expect(verdictOn(await evidenceAfter())).toEqual([]);
  });

  it("finds an order that was paid twice, and one that was never paid", async () => {
    const evidence = await evidenceAfter();
    evidence.ledger.push({ orderId: "A", paymentId: "p2" });
    evidence.orderIds.add("B");
    expect(verdictOn(evidence)).toEqual(["duplicate effects", "unpaid orders"]);
  });

  it("finds a journal that lost its last record", async () => {
    expect(verdictOn(await evidenceAfter((records) => records.slice(0, -1)))).toEqual(["lost results", "broken runs"]);
  });

  it("finds an edited record", async () => {
    const edit = ([first, ...rest]) => [first.replace('"pay"', '"buy"'), ...rest];
    expect(verdictOn(await evidenceAfter(edit))).toContain("broken runs");
  });

  it("finds a result that was acknowledged before it was recorded", async () => {
    const evidence = await evidenceAfter();
    evidence.acknowledgements[0].at = 0;
    expect(verdictOn(evidence)).toEqual(["lost results"]);
  });

  it("finds a run that is still blocked", async () => {
    const evidence = await evidenceAfter();
    evidence.journal.runs.get("run").status = "BLOCKED_NEEDS_GATE";
    expect(verdictOn(evidence)).toEqual(["runs not READY"]);
  });

  it.each([
    [SETTLE_MS - 1, ["early retries"]],
    [SETTLE_MS, []],
  ])("judges a fenced attempt that was retried %d ms after its lease as %j", async (afterMs, verdict) => {
    const evidence = await evidenceAfter();
    const [{ attempts, idempotencyKey }] = evidence.journal.runs.get("run").receipts;
    attempts.push({ attempt: 2, startedAt: attempts[0].leaseExpiresAt + afterMs });
    evidence.fencedOff.push({ reference: idempotencyKey, fence: 1, orderId: "A" });
    expect(verdictOn(evidence)).toEqual(verdict);
  });
});
