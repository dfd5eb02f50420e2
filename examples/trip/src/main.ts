// Runs a worker that is killed while it undoes the trip, then another, and then adds the ledger up.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { ledgerAt } from "./ledger.ts";

const folder = mkdtempSync(join(tmpdir(), "onceward-trip-"));
const ledgerPath = join(folder, "ledger.jsonl");

function runWorker(...args: string[]): void {
  const program = fileURLToPath(new URL("worker.ts", import.meta.url));
  const { signal } = spawnSync(process.execPath, ["--import", "tsx", program, folder, ...args], { stdio: "inherit" });
  if (signal) console.log(`The worker died of ${signal}. Starting another.\n`);
}

try {
  writeFileSync(ledgerPath, "");
  runWorker("hotel");
  runWorker();
  const entries = ledgerAt(ledgerPath).entries();
  const balance = entries.reduce((sum, { cents }) => sum + cents, 0);
  console.log(
    `\nLedger: ${entries.map(({ item, cents }) => `${item} ${cents / 100}`).join(", ")}. Balance: ${balance / 100}.`,
  );
  if (balance !== 0) process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true });
}
