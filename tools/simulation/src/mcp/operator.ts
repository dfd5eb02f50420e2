import { builtCore as core } from "../releases.ts";
import { LEASE_MS } from "../settings.ts";
import { APPROVER, APPROVER_KEYS } from "../work/keys.ts";
import { APPROVERS } from "./connection.ts";
import type { Scene } from "./scene.ts";
import { resultOf } from "./server.ts";

const tenant = "mcp:shop";

/** Approves every request, and answers truly for every unknown, some time after each appears. It never returns. */
export async function operate(scene: Scene): Promise<never> {
  const { random, ledger } = scene.world;
  const host = scene.steadyHost("operator");
  const authenticator = core.ed25519Authenticator(APPROVERS);
  const runtime = core.createRuntime({ store: scene.store, environment: host.environment(), authenticator });

  async function attend(runId: string): Promise<void> {
    const run = core.openTrajectory(runtime, runId, { tenant });
    const { blockedBy, receipts } = await core.inspect(run);
    for (const attempt of blockedBy) {
      const invocations = scene.invocations.filter(({ callId }) => callId === attempt.toolCallId);
      // A frozen proxy may yet send its call, and nobody could then say that it was not applied.
      if (scene.connections.some(({ host }) => host.isAlive && host.thawsAt + LEASE_MS > scene.world.clock.now))
        continue;
      if (invocations.some(({ isOver }) => !isOver)) continue;
      const applied = invocations.findLast(({ hadEffect }) => hadEffect);
      const answer = applied
        ? { status: "applied" as const, result: resultOf(applied) }
        : { status: "not-applied" as const };
      await core.resolveCall(run, attempt, { ...answer, actor: "on-call" });
      for (const invocation of invocations) invocation.isResolved = true;
      ledger.count("operator", answer.status);
      ledger.trace?.(host.name, `says that ${attempt.toolCallId} is ${answer.status}`);
    }
    for (const { toolCallId } of receipts.filter(({ status }) => status === "awaiting-approval")) {
      const { request } = await core.inspectCall(run, toolCallId);
      if (!request) continue;
      const action = `${request.tool} ${Object(request.args).order}`;
      scene.approvals.set(action, new Set(scene.approvals.get(action)).add(toolCallId));
      const { privateKey } = APPROVER_KEYS;
      await core.submitApproval(run, core.signApproval(request, { decision: "approve", actor: APPROVER, privateKey }));
      ledger.trace?.(host.name, `approves ${toolCallId}`);
    }
  }

  for (;;) {
    await host.sleep(random.between(LEASE_MS, 4 * LEASE_MS));
    for (const { runId } of (await core.listRuns(runtime, { tenant, open: true, limit: 1_000 })).runs) {
      await attend(runId).catch((error) => ledger.expect(error, "too-early", "not-in-doubt", "stale-attempt"));
    }
  }
}
