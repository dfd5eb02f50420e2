import type { ToolContext } from "@onceward/core";
import { isTransactional } from "../../judge/checks/transactions.ts";
import { isInDoubt } from "../../judge/log.ts";
import { TIMEOUT_MS, type ToolName } from "../../settings.ts";
import { type Host, never } from "../../world/host.ts";
import type { World } from "../../world/world.ts";
import type { Feature } from "../feature.ts";
import { allTools } from "../tools.ts";

/**
 * Some tools commit a proof with their effect, and their reconciler fences off late commits. In half of these seeds
 * only some workers have that edition of them, as in a deploy, so one call has attempts with and without proofs.
 */
export function transactions(world: World): Feature {
  if (!world.faults.has("transactions")) return {};
  const { ledger, random } = world;
  ledger.count("fault", "transactions");
  const share = random.pick([1, 0.6]);
  const seen = new Set<Host>();
  /** By idempotency key, the highest attempt that can no longer commit. */
  const fenced = new Map<string, number>();

  const proofOf = (key: string) =>
    ledger.effects.find(
      ({ invocation }) => invocation.context.idempotencyKey === key && isTransactional(ledger, invocation),
    );

  async function reconcile(host: Host, { idempotencyKey, fence }: ToolContext) {
    if (!host.step()) return never();
    if (world.strikes("tool-throws", 0.2)) throw new Error("the database is down");
    ledger.lookups.push({ host, idempotencyKey, at: world.clock.now, fence });
    ledger.trace?.(host.name, `fences off attempt ${fence}`);
    fenced.set(idempotencyKey, Math.max(fence, fenced.get(idempotencyKey) ?? 0));
    const effect = proofOf(idempotencyKey);
    await host.sleep(world.strikes("slow-provider", 0.5) ? random.between(100, TIMEOUT_MS) : 5);
    return effect
      ? ({ status: "applied", result: { effect: effect.id } } as const)
      : ({ status: "not-applied", final: true } as const);
  }

  return {
    tool(host, definition) {
      if (!seen.has(host) && !host.isRelease1 && random.chance(share)) ledger.transactionalHosts.add(host);
      seen.add(host);
      if (!isTransactional(ledger, { host, tool: definition.name as ToolName })) return;
      definition.transactional = true;
      definition.reconcile = (_args, context) => reconcile(host, context);
    },

    refuses(invocation) {
      if (!isTransactional(ledger, invocation)) return false;
      const { idempotencyKey, fence } = invocation.context;
      const isRefused = fence <= (fenced.get(idempotencyKey) ?? 0) || proofOf(idempotencyKey) !== undefined;
      if (isRefused) ledger.count("transactions", "late commits refused");
      return isRefused;
    },

    /** Before the operator gets a turn, one recovery must settle every doubt that has a proof to go by. */
    async cleanUp(cleaner, round) {
      const tools = allTools(cleaner);
      if (round > 0 || !ledger.transactionalHosts.has(cleaner)) return;
      const lapsed = [...ledger.runs]
        .filter(([name]) => name !== "acme/lost")
        .flatMap(([, run]) => [...new Set(run.calls.values())])
        .flatMap(({ id, tool, attempts }) => {
          const doubts = attempts.filter(isInDoubt);
          const isOurs = doubts.every(
            ({ host, state, expiresAt }) =>
              isTransactional(ledger, { host, tool }) && state !== "disputed" && expiresAt < cleaner.now(),
          );
          return isOurs ? doubts.map((attempt) => ({ id, attempt })) : [];
        });
      await cleaner.core.recover(cleaner.runtime, { tools });
      for (const { id, attempt } of lapsed) {
        ledger.count("transactions", "doubts left to recovery");
        if (isInDoubt(attempt)) ledger.violate("transactions", `${id}#${attempt.number} was left for a person`);
      }
    },
  };
}
