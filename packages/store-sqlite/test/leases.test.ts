import { expect, onTestFinished, test, vi } from "vitest";
import { sqliteLeases } from "../src/sqlite-leases.ts";
import { leaseConnection } from "./lease-connection.ts";
import { scratchPath } from "./scratch.ts";

const bid = (holder: string, resource = "r") => ({ resource, holder, mode: "exclusive", limit: 1, ttlMs: 1_000.5 });

function openLeases() {
  const path = scratchPath();
  const connection = leaseConnection(path);
  vi.setSystemTime(1_800_000_000_000);
  onTestFinished(() => void vi.useRealTimers());
  onTestFinished(connection.close);
  return { ...sqliteLeases(connection), rows: () => connection.prepare("SELECT holder FROM leases").all() };
}

const advance = (ms: number) => vi.setSystemTime(Date.now() + ms);

test("a holder that asks again keeps its lease, and a rival does not get it", async () => {
  const { tryAcquire } = openLeases();
  expect(await Promise.all([bid("a"), bid("a"), bid("b")].map(tryAcquire))).toEqual([true, true, false]);
});

test("a lease that has expired or was released is not renewed", async () => {
  const { tryAcquire, renew, release } = openLeases();
  await tryAcquire(bid("a"));
  advance(900);
  expect(await renew("r", "a", 1_000)).toBe(true);
  advance(1_000);
  expect(await renew("r", "a", 1_000)).toBe(false);
  expect(await tryAcquire(bid("b"))).toBe(true);
  expect(await tryAcquire(bid("a"))).toBe(false);
  await release("r", "b");
  expect(await renew("r", "b", 1_000)).toBe(false);
});

test("what crashed holders leave behind is swept away", async () => {
  const { tryAcquire, rows } = openLeases();
  await tryAcquire(bid("crashed", "never used again"));
  advance(61_000);
  await tryAcquire(bid("live"));
  expect(rows()).toEqual([{ holder: "live" }]);
});
