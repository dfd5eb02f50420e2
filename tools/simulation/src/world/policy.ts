import type { PolicyDecision, PolicyEvaluationPort } from "@onceward/core";
import type { Ruling } from "../judge/ledger.ts";
import { type Args, HOUR_MS, PORT_TIMEOUT_MS } from "../settings.ts";
import { type Host, never } from "./host.ts";

const UNBOUND = [{ runId: "another" }, { toolCallId: "another" }, { actionDigest: "0" }, { policyEvaluationId: "old" }];

/** Large amounts need approval. The ledger learns only of the answers that core would be right to act on. */
export function policyFor(host: Host): PolicyEvaluationPort {
  const { world } = host;
  const { random, ledger } = world;

  return {
    async evaluate(request) {
      const { evaluation, args, toolVersion, tenant, principal } = request;
      if (!host.step()) return never();
      const usual = principal === "intern" ? "deny" : args.cents > 100 ? "require-approval" : "allow";
      const decision = world.strikes("policy-change", 0.15)
        ? random.pick(["allow", "deny", "require-approval"] as const)
        : usual;
      const answer: PolicyDecision = {
        evaluation,
        decision,
        policyId: "shop",
        policyVersion: host.core.contractVersion("1.0.0"),
        decidedAt: "2027-01-01T00:00:00Z",
        expiresInMs: world.isCalm ? HOUR_MS : random.pick([400, 900, 3_000, 2 * HOUR_MS]),
      };
      for (const feature of world.features) feature.verdict?.(host, request, answer);

      if (world.strikes("broken-policy", 0.15)) {
        const allowed = { ...answer, decision: "allow" };
        return random.pick<() => Promise<unknown>>([
          () => Promise.reject(new Error("policy is down")),
          () => host.sleep(PORT_TIMEOUT_MS + 50).then(() => allowed),
          async () => undefined,
          async () => ({ ...answer, decision: true }),
          async () => ({ ...allowed, evaluation: { ...evaluation, ...random.pick(UNBOUND) } }),
        ])() as Promise<PolicyDecision>;
      }
      if (random.chance(0.5)) await host.sleep(random.between(1, 30));
      const { runId, toolCallId, actionDigest, policyEvaluationId } = evaluation;
      ledger.rulings.set(policyEvaluationId, {
        host,
        at: world.clock.now,
        decision: answer.decision,
        tenant,
        runId,
        toolCallId,
        actionDigest,
        toolVersion,
        // An undo is judged by the arguments of the call that it takes back.
        args: (args.args ?? args) as Args,
        approvers: answer.approvers as Ruling["approvers"],
        budget: answer.budgets?.[0],
      });
      return answer;
    },
  };
}
