import { execFile } from "node:child_process";
import { generateKeyPairSync } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { inspect, inspectCall, openTrajectory, resume, signApproval, submitApproval } from "@onceward/core";
import { onTestFinished } from "vitest";
import { APPROVAL_ABOVE, linesOf, openRuntime, runJob, shop } from "./job.ts";

export const REFUND = ["refund", { order: "A1", cents: 500 }];
export const LARGE_REFUND = ["refund", { order: "A1", cents: APPROVAL_ABOVE + 1 }];
export const EMAIL = ["email", { to: "customer" }];

const WORKER = fileURLToPath(new URL("worker.ts", import.meta.url));
// Long enough to start a tool on a loaded machine, and short enough to wait out after a kill.
const LEASE_OF_DOOMED_MS = 2_000;

/** A folder with a journal and a ledger, and the ways to run a framework's driver on it. `defaults` go into each job. */
export async function newWorld(driverUrl: URL, defaults = {}) {
  const driver = await import(driverUrl.href);
  const folder = mkdtempSync(join(tmpdir(), "onceward-agent-"));
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  writeFileSync(join(folder, "approver.pem"), publicKey.export({ type: "spki", format: "pem" }));
  const { runtime, close } = openRuntime({ folder });
  const trajectory = openTrajectory(runtime, "ticket");
  onTestFinished(async () => {
    await close();
    rmSync(folder, { recursive: true });
  });
  const jobOf = (job) => ({
    folder,
    calls: [REFUND],
    say: job.state ? undefined : "Refund order A1.",
    ...defaults,
    ...job,
  });

  return {
    trajectory,
    effects: () => linesOf(folder, "ledger"),
    inferences: () => linesOf(folder, "inferences"),
    statuses: async () => (await inspect(trajectory)).receipts.map(({ status }) => status),
    /** In this process, with a runtime, a guard and an agent of its own. */
    run: async (job = {}) => JSON.parse(JSON.stringify(await runJob(driver, jobOf(job)))),

    async spawn(job = {}) {
      const dies = job.fault?.startsWith("kill");
      const whole = JSON.stringify(jobOf({ leaseMs: dies ? LEASE_OF_DOOMED_MS : undefined, ...job }));
      try {
        return JSON.parse((await promisify(execFile)(process.execPath, [WORKER, driverUrl.href, whole])).stdout);
      } catch (error) {
        if (error.signal === "SIGKILL") return { killed: true };
        throw error;
      }
    },

    async sign(toolCallId, decision = "approve") {
      const { request } = await inspectCall(trajectory, toolCallId);
      await submitApproval(trajectory, await signApproval(request, { decision, actor: "finance-lead", privateKey }));
      return request;
    },

    recover() {
      const { tools, settings } = shop({ folder }, driver.callContext);
      return resume(trajectory, { tools: driver.recoveryTools({ tools: driver.nativeTools(tools), settings }) });
    },
  };
}
