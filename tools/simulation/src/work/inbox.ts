import type { PendingCall } from "@onceward/core";
import { callOf } from "../judge/log.ts";
import { HOUR_MS } from "../settings.ts";
import { lookUp } from "../world/provider.ts";
import type { Worker } from "./worker.ts";

/** Reads the pending list, and has it judged. */
export async function readInbox(operator: Worker): Promise<PendingCall[]> {
  const { ledger, judge } = operator.world;
  const askedAt = operator.now();
  // Release 1 leaves some runs unmarked that need a person.
  const { items, failures } = await operator.core.listPending(operator.runtime, { allRuns: ledger.isBesideRelease1 });
  for (const { error } of failures) operator.expect(error);
  judge.consult((check) => check.pendingList?.(items, askedAt), "The pending list");
  return items;
}

/** Takes an item's next step, where neither an approval, a lookup nor recovery would end it. */
export async function clear(operator: Worker, item: PendingCall): Promise<void> {
  const { core, runtime, world } = operator;
  const { tenant, runId, toolCallId, idempotencyKey } = item;
  const trajectory = core.openTrajectory(runtime, runId, { tenant });

  if (item.kind === "clock-ahead" || (item.kind === "unknown" && item.settlesAt > operator.now() + HOUR_MS)) {
    const { attempt } = item;
    const status = lookUp(operator, idempotencyKey) ? "applied" : "abandoned";
    world.ledger.answers.push({ host: operator, idempotencyKey, attempt, status });
    await core.resolveCall(trajectory, { toolCallId, attempt }, { status, actor: "on-call" });
  } else if (isDeadEnd(operator, item)) {
    await core.cancelCall(trajectory, toolCallId, { actor: "on-call" });
  }
}

function isDeadEnd({ world, version }: Worker, item: PendingCall): boolean {
  if (item.kind === "key-held") return item.blockedBy.every(({ attempt }) => attempt === 0);
  // After a rollback, no worker has the tool that it was sealed for.
  if (item.kind === "unstarted") return Number(callOf(world.ledger, item)?.version) > Number(version);
  return item.kind === "undo-stopped" || item.kind === "expired" || item.kind === "out-of-attempts";
}
