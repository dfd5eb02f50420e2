import { closeSync, openSync, writeSync } from "node:fs";
import { callTool, inspect, resume } from "@onceward/core";
import { expect, test, vi } from "vitest";
import { startChild } from "./child.ts";
import { refundsIn, runOn } from "./refunds.ts";
import { openStore, scratchPath, withSql } from "./scratch.ts";

/** A closed store that holds one finished refund. */
async function afterOneRefund() {
  const path = scratchPath();
  const { refund, paid } = refundsIn(scratchPath("ledger"));
  const store = openStore(path);
  await callTool(runOn(store), refund, { order: "A1" });
  await store.close();
  return { path, refund, paid };
}

test("a refund that is killed after its effect blocks the run, is reconciled, and is paid once", async () => {
  const [path, ledger] = [scratchPath(), scratchPath("ledger")];
  const { child, reports, ended } = startChild("refund-and-hang", [path, ledger]);
  await vi.waitUntil(() => reports.length > 0, { timeout: 60_000 });
  child.kill("SIGKILL");
  expect(await ended).toBe("SIGKILL");

  const { refund, paid } = refundsIn(ledger);
  const run = runOn(openStore(path));
  const blockedBy = [{ runId: "ticket", toolCallId: "first", attempt: 1 }];
  expect(await resume(run)).toMatchObject({ status: "BLOCKED_NEEDS_GATE", blockedBy });
  for (const [order, toolCallId] of [
    ["A1", "first"],
    ["A1", "a new id"],
    ["order A1", "reworded"],
  ]) {
    expect(await callTool(run, refund, { order }, { toolCallId })).toMatchObject({ status: "blocked", blockedBy });
  }
  expect(await resume(run, { tools: [refund] })).toMatchObject({ status: "READY" });
  expect(await callTool(run, refund, { order: "A1" })).toMatchObject({ result: "found", replayed: true });
  expect(paid()).toEqual(["A1"]);
});

test("a file that another program keeps locked starts no tool, and loses nothing", async () => {
  const { path, refund, paid } = await afterOneRefund();
  const run = runOn(openStore(path), { limits: { portTimeoutMs: 1_000 } });
  await withSql(path, async (database) => {
    database.exec("BEGIN IMMEDIATE");
    await expect(callTool(run, refund, { order: "B2" })).rejects.toMatchObject({ code: "store-unavailable" });
  });
  expect(paid()).toEqual(["A1"]);
  expect((await inspect(run)).receipts[0]).toMatchObject({ status: "succeeded" });
});

test("a damaged page starts no tool", async () => {
  const { path, refund, paid } = await afterOneRefund();
  const { page, size } = await withSql(path, (database) =>
    database
      .prepare("SELECT rootpage AS page, page_size AS size FROM sqlite_schema, pragma_page_size WHERE name = 'records'")
      .get(),
  );
  const file = openSync(path, "r+");
  writeSync(file, Buffer.alloc(size, 0xff), 0, size, (page - 1) * size);
  closeSync(file);

  const store = openStore(path);
  for (const runId of ["ticket", "a new run"]) {
    await expect(callTool(runOn(store, {}, runId), refund, { order: "A1" })).rejects.toMatchObject({
      code: "journal-corrupt",
      message: expect.stringContaining(path),
    });
  }
  expect(paid()).toEqual(["A1"]);
});

test("a record that was edited in the file starts no tool in its run", async () => {
  const { path, refund, paid } = await afterOneRefund();
  await withSql(path, (database) =>
    database.exec(`UPDATE records SET record = replace(record, '"refund"', '"other"')`),
  );
  await expect(callTool(runOn(openStore(path)), refund, { order: "A1" })).rejects.toMatchObject({
    code: "journal-corrupt",
  });
  expect(paid()).toEqual(["A1"]);
});
