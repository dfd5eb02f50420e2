import { generateKeyPairSync } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import {
  callTool,
  createRuntime,
  defineTool,
  ed25519Authenticator,
  openTrajectory,
  policy,
  signApproval,
  submitApproval,
} from "@onceward/core";
import { sqliteStore } from "@onceward/store-sqlite";
import { watch } from "@onceward/worker";
import { withBackends } from "../backends.ts";
import { figure, markdownTable } from "./markdown.ts";

const APPROVALS = 10;
const AGENTS = 100;
const SETTLE_MS = 15_000;

/**
 * What a worker on SQLite costs while approvals wait, and how soon it starts one that is given. The CPU is this whole
 * process's, in which nothing else runs meanwhile. The approver shares only the database file with the worker.
 */
export function idleWorkerTable({ waiting = 5_000, idleMs = 120_000 } = {}): Promise<string> {
  return withBackends(async (backendOf) => {
    const { path } = (await backendOf("sqlite")).address as { path: string };
    const { publicKey, privateKey } = generateKeyPairSync("ed25519");
    const [agentStore, workerStore] = [sqliteStore({ path }), sqliteStore({ path })];
    const settings = {
      policy: policy("bench", "1.0.0", () => ({ decision: "require-approval", approvers: ["lead"] })),
      authenticator: ed25519Authenticator({ lead: publicKey }),
      notices: true,
    };
    let onStart = () => {};
    const refund = defineTool({ name: "refund", effect: "NON_IDEMPOTENT_WRITE", execute: () => onStart() });
    const agent = createRuntime({ store: agentStore, ...settings });
    const ask = (order: number) =>
      callTool(openTrajectory(agent, `run-${order}`), refund, { order }, { toolCallId: "c" });
    for (let first = 0; first < waiting; first += AGENTS) {
      await Promise.all(Array.from({ length: Math.min(AGENTS, waiting - first) }, (_, index) => ask(first + index)));
    }

    const stop = new AbortController();
    let told = 0;
    const worker = watch(createRuntime({ store: workerStore, ...settings }), {
      tools: [refund],
      notify: [() => told++],
      signal: stop.signal,
    });
    try {
      while (told < waiting) await Promise.race([sleep(100), worker]);
      await sleep(SETTLE_MS);
      const [cpuBefore, idleSince] = [process.cpuUsage(), performance.now()];
      await sleep(idleMs);
      const { user, system } = process.cpuUsage(cpuBefore);
      const percent = (user + system) / 10 / (performance.now() - idleSince);

      let slowestMs = 0;
      for (let index = 0; index < APPROVALS; index++) {
        const outcome = await ask(Math.floor((index * waiting) / APPROVALS));
        if (outcome.status !== "awaiting-approval") throw new Error(`A waiting call was ${outcome.status}.`);
        const started = new Promise<void>((resolve) => {
          onStart = resolve;
        });
        const decision = signApproval(outcome.request, { decision: "approve", actor: "lead", privateKey });
        const approvedAt = performance.now();
        await submitApproval(openTrajectory(agent, outcome.request.runId), decision);
        await started;
        slowestMs = Math.max(slowestMs, performance.now() - approvedAt);
      }
      const met = (isMet: boolean) => (isMet ? "yes" : "**no**");
      return markdownTable(
        [`A worker with ${figure(waiting)} approvals waiting`, "Measured", "Target", "Met"],
        [
          ["CPU while idle", `${figure(percent)}% of a core`, "< 2%", met(percent < 2)],
          [
            `From approval to start, slowest of ${APPROVALS}`,
            `${figure(slowestMs / 1_000)} s`,
            "≤ 2 s",
            met(slowestMs <= 2_000),
          ],
        ],
      );
    } finally {
      stop.abort();
      await worker;
      await Promise.all([agentStore.close(), workerStore.close()]);
    }
  });
}
