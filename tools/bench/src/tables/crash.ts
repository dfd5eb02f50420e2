import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { withBackends } from "../backends.ts";
import type { GuardSpec } from "../guards/open-guard.ts";
import { newRefund, type Refund } from "../guards/workload.ts";
import { CONTENDERS, type Contender } from "./contenders.ts";
import { markdownTable } from "./markdown.ts";

const LEASE_MS = 1_500;
const TIMEOUT_MS = 120_000;

/** What {@link crashTable} asks of a worker. */
export interface CrashJob {
  guard: GuardSpec;
  refund: Refund;
  dies: boolean;
}

/** Kills a worker between its effect and the record of it. Once its lease is over, a new one makes the same call. */
export function crashTable(contenders: Contender[] = CONTENDERS): Promise<string> {
  return withBackends(async (backendOf) => {
    const rows: string[][] = [];
    for (const { title, name, kind } of contenders) {
      const job = { guard: { name, address: (await backendOf(kind)).address, leaseMs: LEASE_MS }, refund: newRefund() };
      const first = await work({ ...job, dies: true });
      if (first.signal !== "SIGKILL" || first.effects !== 1) throw new Error(`${title} did not reach its effect.`);
      await sleep(LEASE_MS);
      const retry = await work({ ...job, dies: false });
      if (!retry.answer) throw new Error(`${title} gave the retry no answer.`);
      rows.push([title, String(first.effects + retry.effects), retry.answer]);
    }
    return markdownTable(["Guard", "Effects", "The retry"], rows);
  });
}

async function work(job: CrashJob) {
  const program = fileURLToPath(new URL("./crash-worker.ts", import.meta.url));
  const args = ["--import", import.meta.resolve("tsx"), "--no-warnings", program, JSON.stringify(job)];
  const worker = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"], timeout: TIMEOUT_MS });
  const [output, [, signal]] = await Promise.all([text(worker.stdout), once(worker, "exit")]);
  return { signal, effects: output.match(/^effect$/gm)?.length ?? 0, answer: output.match(/^answer (.*)$/m)?.[1] };
}
