// Starts the servers and the workers, and then checks the ledger.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { ledgerAt } from "./ledger.ts";
import { BACKENDS, startPolicyServer } from "./local-servers.ts";
import { isStoreName, STORES } from "./open-store.ts";

const WORKERS = ["worker-1", "worker-2", "worker-3"];
const DUE = "A1, D4, E5";

const STORE = process.env.STORE?.trim().toLowerCase() || "sqlite";
if (!isStoreName(STORE)) {
  console.error(`STORE is ${JSON.stringify(STORE)}. Set it to one of: ${Object.keys(STORES).join(", ")}.`);
  process.exit(2);
}

/** Resolves with whether the worker ended as one is meant to. */
async function runWorker(name: string, env: NodeJS.ProcessEnv): Promise<boolean> {
  const program = fileURLToPath(new URL("worker.ts", import.meta.url));
  // Only `env` is passed on, so that no AWS profile of yours can send a worker elsewhere.
  const worker = spawn(process.execPath, ["--import", "tsx", program, name], { env, stdio: "inherit" });
  const [code, signal] = await once(worker, "close");
  if (signal) console.log(`${name} died of ${signal}`);
  return code === 0 || signal === "SIGKILL";
}

const folder = await mkdtemp(join(tmpdir(), "onceward-workers-"));
try {
  const LEDGER_PATH = join(folder, "ledger.jsonl");
  await writeFile(LEDGER_PATH, "");
  const [backend, opa] = await Promise.all([BACKENDS[STORE](folder), startPolicyServer()]);
  const env = { ...backend.env, STORE, LEDGER_PATH, OPA_URL: opa.url };
  const endedWell = await Promise.all(WORKERS.map((name) => runWorker(name, env)));
  await Promise.all([backend.server?.stop(), opa.stop()]);

  const paid = ledgerAt(LEDGER_PATH).payments();
  const orders = paid.map(({ orderId }) => orderId).sort();
  console.log(`Paid on ${STORE}: ${orders.join(", ")}. Due: ${DUE}.`);
  if (orders.join(", ") !== DUE || endedWell.includes(false)) process.exitCode = 1;
} finally {
  await rm(folder, { recursive: true });
}
