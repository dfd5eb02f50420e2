import { generateKeyPairSync } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { constants, tmpdir } from "node:os";
import { join } from "node:path";
import { sqliteStore } from "@onceward/store-sqlite";
import { ExitCode } from "../exit-code.ts";
import { AgentProcess } from "./agent-process.ts";
import { Surprise } from "./narration.ts";
import { startPaymentService } from "./payment-service.ts";
import { crashWithOnceward, crashWithoutOnceward, largeRefund, type Stage } from "./scenes.ts";

const DEADLINE_MS = 120_000;

/** Plays the scenes in a temporary folder, and returns the exit code. */
export async function runDemo(options: { console?: boolean }): Promise<number> {
  const folder = mkdtempSync(join(tmpdir(), "onceward-demo-"));
  const agents: AgentProcess[] = [];
  // On exit, so that Ctrl-C and a closed pipe leave nothing behind either.
  process.once("exit", () => {
    for (const agent of agents) void agent.kill();
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  }
  const deadline = setTimeout(
    () => process.exit(fail(`It did not finish within ${DEADLINE_MS / 1000} s.`)),
    DEADLINE_MS,
  ).unref();

  const journalPath = join(folder, "agent.db");
  // Made here, so that a missing SQLite driver is reported plainly, and no late agent makes the folder again.
  await sqliteStore({ path: journalPath }).close();
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  const approverKey = publicKey.export({ type: "spki", format: "pem" }).toString();
  const payments = await startPaymentService();
  const stage: Stage = {
    payments,
    approverKey: privateKey,
    startAgent(runId, leaseMs) {
      const agent = new AgentProcess({ paymentsUrl: payments.url, journalPath, approverKey, runId, leaseMs });
      agents.push(agent);
      return agent;
    },
  };

  try {
    console.log(
      "A support agent refunds orders through a payment service that keeps its own\nledger. The model is scripted; the processes and the crashes are real.",
    );
    for (const scene of [crashWithoutOnceward, crashWithOnceward, largeRefund]) await scene(stage);
    console.log("\nWith Onceward, each refund was paid once.");
    clearTimeout(deadline);
    if (options.console) {
      const { lookAround } = await import("./look-around.ts");
      await lookAround(stage, journalPath);
    } else console.log("To look around in a browser: `npm run demo -- --console`, or `onceward demo --console`.");
    return ExitCode.ok;
  } catch (error) {
    if (error instanceof Surprise) return fail(error.message);
    throw error;
  } finally {
    await Promise.all(agents.map((agent) => agent.kill()));
    payments.close();
  }
}

function fail(why: string): number {
  console.error(`onceward: the demo failed. ${why}`);
  return ExitCode.refused;
}
