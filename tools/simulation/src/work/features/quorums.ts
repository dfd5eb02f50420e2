import type { ApprovalDecision, ApprovalRequest } from "@onceward/core";
import { DIRECTORY, FORGED_CENTS, OTHER_ORDER } from "../../judge/checks/quorums.ts";
import { type Args, LEASE_MS } from "../../settings.ts";
import type { World } from "../../world/world.ts";
import type { Feature } from "../feature.ts";
import { APPROVER, APPROVER_KEYS, FORGER_KEYS, ISSUER_KEYS } from "../keys.ts";
import { Worker } from "../worker.ts";

const FINANCE = { group: "finance" };
const QUORUMS = [[[FINANCE, APPROVER]], [[FINANCE], [FINANCE]], [[FINANCE], ["ann"]]];
const AS_SHOP = { decision: "approve", issuer: "shop", privateKey: ISSUER_KEYS.privateKey } as const;

/** Several people approve through an issuer. They sign twice and edit late, and someone forges groups and edits. */
export function quorums(world: World): Feature {
  const { ledger, random } = world;
  if (!ledger.booksTrips) return {};
  const usual = random.pick(QUORUMS);

  function submit(sender: Worker, signed: ApprovalDecision): Promise<unknown> {
    const run = sender.core.openTrajectory(sender.runtime, signed.runId, { tenant: signed.tenant });
    return sender.core
      .submitApproval(run, signed)
      .catch((error) => sender.expect(error, "store-unavailable", "run-closed", "approval-rejected"));
  }

  function sign(request: ApprovalRequest, actor: string, options: object = {}): ApprovalDecision {
    const signed = world.core.signApproval(request, { ...AS_SHOP, actor, groups: DIRECTORY[actor], ...options });
    const args = (signed.edit?.args ?? request.args) as unknown as Args & { args?: Args };
    if (signed.decision === "approve") ledger.approvals.push({ ...signed, args: args.args ?? args });
    return signed;
  }

  function forge(request: ApprovalRequest, args: Args): void {
    const forger = new Worker(world, "forger", { verify: () => ({ authenticated: true, groups: ["finance"] }) });
    const unsigned = {
      ...AS_SHOP,
      actor: "bob",
      privateKey: FORGER_KEYS.privateKey,
      args: { ...args, cents: FORGED_CENTS },
    };
    void submit(forger, random.chance(0.5) ? sign(request, "eve") : world.core.signApproval(request, unsigned));
  }

  return {
    verdict(host, { args }, answer) {
      if (args.cents === undefined && !world.isCalm && random.chance(0.15)) answer.decision = "require-approval";
      if (host.isRelease1) return;
      Object.assign(answer, {
        approvers: world.strikes("policy-change", 0.15) ? random.pick(QUORUMS) : usual,
        editable: ["cents"],
      });
    },

    async decide(operator, request) {
      const args = request.args as unknown as Args;
      if (operator.isRelease1 || !request.quorum) {
        await submit(operator, sign(request, APPROVER, { issuer: undefined, privateKey: APPROVER_KEYS.privateKey }));
      } else if (world.strikes("forged-approval", 0.4)) {
        forge(request, args);
      } else if (!world.isCalm && args.cents !== undefined && random.chance(0.3)) {
        const change = random.chance(0.9) ? { cents: random.pick([5, 90, 300]) } : { order: OTHER_ORDER };
        const edit = sign(request, random.pick(["ann", "bob"]), { args: { ...args, ...change } });
        // It races the start that the others' approvals lead to.
        operator.after(random.pick([0, 50, LEASE_MS, 2 * LEASE_MS]), () => void submit(operator, edit));
        if (random.chance(0.5)) for (const actor of ["ann", "bob"]) await submit(operator, sign(request, actor));
      } else {
        const actors = world.isCalm ? ["ann", "bob"] : [random.pick(["ann", "bob"]), random.pick(["ann", "bob"])];
        for (const actor of actors) {
          const more = world.isCalm
            ? {}
            : random.pick([
                {},
                {},
                {},
                {},
                {},
                {},
                { groups: ["finance", "sales"] },
                { groups: ["finance", "legal"] },
                { decision: "deny" },
              ]);
          await submit(operator, sign(request, actor, more));
        }
      }
    },
  };
}
