// Fills the disk in the middle of a refund, tries another, and then makes room.
import { rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { callTool, inspect } from "@onceward/core";
import { sqliteStore } from "../../src/index.ts";
import { refundsIn, runOn } from "../refunds.ts";
import { failure, report } from "./report.ts";

const [path, ledger] = process.argv.slice(2);
const ballast = join(dirname(path), "ballast");
const store = sqliteStore({ path });
const run = runOn(store, { leaseMs: 300_000, limits: { portTimeoutMs: 2_000 } });
const { refund, paid } = refundsIn(ledger);
const statuses = async () => (await inspect(runOn(store))).receipts.map(({ status }) => status);

function fillDisk() {
  try {
    writeFileSync(ballast, Buffer.alloc(2 ** 20));
  } catch (error) {
    if (error.code !== "ENOSPC") throw error;
  }
}

await callTool(run, refund, { order: "before" });
const during = await callTool(run, refundsIn(ledger, fillDisk).refund, { order: "during" });
const refused = await callTool(runOn(store, {}, "other"), refund, { order: "after" }).catch(failure);
const whileFull = { paid: paid(), statuses: await statuses() };

rmSync(ballast);
while ((await statuses()).includes("running")) await sleep(50);
const retried = await callTool(runOn(store, {}, "other"), refund, { order: "after" });
report({ during, refused, whileFull, retried, statuses: await statuses() });
