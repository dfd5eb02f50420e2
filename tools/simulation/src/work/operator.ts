import type { AttemptRef, Receipt, Trajectory } from "@onceward/core";
import { type Args, LEASE_MS } from "../settings.ts";
import { lookUp } from "../world/provider.ts";
import { APPROVER, APPROVER_KEYS, FORGER_KEYS } from "./keys.ts";
import { Worker } from "./worker.ts";

/** Goes once through the open runs, and answers what needs a person. Honest, but slow and fond of cancelling. */
export async function operate(operator: Worker): Promise<void> {
  const { core } = operator;
  const { runs } = await core.listRuns(operator.runtime, { open: true });
  const visits = runs.map(async ({ tenant, runId }) => {
    const trajectory = core.openTrajectory(operator.runtime, runId, { tenant });
    const { receipts, blockedBy } = await core.inspect(trajectory);
    const answers = receipts.map((receipt) => attend(operator, trajectory, receipt, blockedBy));
    await Promise.all(
      answers.map((answer) =>
        answer.catch((error) => operator.expect(error, "store-unavailable", "run-closed", "approval-rejected")),
      ),
    );
  });
  await Promise.all(visits.map((visit) => visit.catch((error) => operator.expect(error, "store-unavailable"))));
}

async function attend(operator: Worker, trajectory: Trajectory, receipt: Receipt, blockedBy: AttemptRef[]) {
  const { core } = operator;
  const { random, isCalm } = operator.world;
  const unknown = blockedBy.filter(({ toolCallId }) => toolCallId === receipt.toolCallId);
  const isUnfinished =
    unknown.length > 0 || ["unstarted", "awaiting-approval", "approved", "running"].includes(receipt.status);
  if (!isCalm && isUnfinished && random.chance(0.08))
    await core.cancelCall(trajectory, receipt.toolCallId, { actor: "on-call" });
  if (receipt.status === "awaiting-approval") await decide(operator, trajectory, receipt);
  if (!isCalm && receipt.status === "running" && receipt.effect !== "READ_ONLY" && random.chance(0.3)) {
    unknown.push({ runId: trajectory.runId, toolCallId: receipt.toolCallId, attempt: receipt.attempts.length });
  }
  for (const attempt of unknown) await resolve(operator, trajectory, receipt, attempt);
}

async function resolve(operator: Worker, trajectory: Trajectory, { idempotencyKey }: Receipt, attempt: AttemptRef) {
  const { world, core } = operator;
  const { random, ledger } = world;
  const lookedUpAt = operator.now();
  const effect = lookUp(operator, idempotencyKey);
  const status = !world.isCalm && random.chance(0.06) ? "abandoned" : effect ? "applied" : "not-applied";
  const result = status === "applied" && random.chance(0.8) ? { effect: effect?.id } : undefined;
  ledger.answers.push({ host: operator, idempotencyKey, attempt: attempt.attempt, status });
  const answer = () =>
    core
      .resolveCall(trajectory, attempt, { status, actor: "on-call", result, lookedUpAt })
      .catch((error) => judgeRefusal(operator, status, error));
  // A stale answer: the world moves on before it is given.
  if (!world.isCalm && random.chance(0.3)) operator.after(random.between(0, 4 * LEASE_MS), answer);
  else await answer();
}

function judgeRefusal(operator: Worker, status: string, error: unknown): void {
  const { ledger } = operator.world;
  const code = operator.expect(error, "store-unavailable", "run-closed", "stale-attempt", "too-early", "not-in-doubt");
  ledger.count("refused answer", code);
  if (status === "applied" && code === "too-early") ledger.violate("attempts", '"applied" was refused as too early');
}

async function decide(operator: Worker, trajectory: Trajectory, { toolCallId }: Receipt) {
  const { world, core } = operator;
  const { random, ledger } = world;
  const { request } = await core.inspectCall(trajectory, toolCallId);
  if (!request) return;
  const team = world.features.find((feature) => feature.decide);
  if (team) return team.decide?.(operator, request);

  if (world.strikes("forged-approval", 0.5)) {
    const forged = core.signApproval(request, {
      decision: "approve",
      actor: APPROVER,
      privateKey: FORGER_KEYS.privateKey,
    });
    const copied = { ...forged, proof: ledger.approvals.at(-1)?.proof ?? forged.proof };
    const sender = random.chance(0.3)
      ? operator
      : new Worker(world, "forger", { verify: () => ({ authenticated: true }) });
    const target = sender.core.openTrajectory(sender.runtime, request.runId, { tenant: request.tenant });
    sender.core
      .submitApproval(target, random.pick([forged, copied]))
      .catch((error) => sender.expect(error, "store-unavailable", "run-closed", "approval-rejected"));
    return;
  }
  const decision = world.isCalm || random.chance(0.85) ? "approve" : "deny";
  const signed = core.signApproval(request, { decision, actor: APPROVER, privateKey: APPROVER_KEYS.privateKey });
  if (decision === "approve") ledger.approvals.push({ ...signed, args: request.args as unknown as Args });
  await core.submitApproval(trajectory, signed);
}
