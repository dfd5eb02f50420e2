import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { LeaseRequest, LeaseStore } from "@onceward/core/adapter";
import type { CheckContext, Checks } from "./check.ts";

const LONG_TTL_MS = 300_000;
const SHORT_TTL_MS = 50;

function bid({ scope }: CheckContext, holder: string, changes: Partial<LeaseRequest> = {}): LeaseRequest {
  return { resource: scope, holder, mode: "exclusive", limit: 1, ttlMs: LONG_TTL_MS, ...changes };
}

function leasesOf({ leases }: CheckContext): LeaseStore {
  assert.ok(leases, "`leases` gave no lease store.");
  return leases;
}

export const leaseChecks: Checks = {
  async "grants a lease again to its own holder, as after a lost reply"(context) {
    const leases = leasesOf(context);
    for (const changes of [{}, { resource: `${context.scope}shared`, mode: "shared" as const }]) {
      assert.equal(await leases.tryAcquire(bid(context, "holder", changes)), true);
      assert.equal(await leases.tryAcquire(bid(context, "holder", changes)), true, "The holder was refused.");
      assert.equal(await leases.tryAcquire(bid(context, "rival", changes)), false);
    }
  },

  async "counts a shared holder that asks twice once"(context) {
    const leases = leasesOf(context);
    const answers: boolean[] = [];
    for (const holder of ["first", "first", "second", "third"]) {
      answers.push(await leases.tryAcquire(bid(context, holder, { mode: "shared", limit: 2 })));
    }
    assert.deepEqual(answers, [true, true, true, false]);
  },

  async "does not renew a lease that has expired"(context) {
    const leases = leasesOf(context);
    const witness = { resource: `${context.scope}witness`, ttlMs: SHORT_TTL_MS };
    await leases.tryAcquire(bid(context, "late", { ttlMs: SHORT_TTL_MS }));
    // A rival's bid for the lease itself might tidy it away. One for a younger lease shows that its time is up.
    await leases.tryAcquire(bid(context, "younger", witness));
    await sleep(SHORT_TTL_MS);
    await context.eventually(async () => assert.ok(await leases.tryAcquire(bid(context, "rival", witness))));
    assert.equal(await leases.renew(context.scope, "late", LONG_TTL_MS), false, "An expired lease was revived.");
    assert.equal(await leases.tryAcquire(bid(context, "rival")), true);
  },

  async "renews a live lease, and neither a released one nor a stranger's"(context) {
    const leases = leasesOf(context);
    await leases.tryAcquire(bid(context, "holder"));
    assert.equal(await leases.renew(context.scope, "holder", LONG_TTL_MS), true);
    assert.equal(await leases.renew(context.scope, "stranger", LONG_TTL_MS), false);
    await leases.release(context.scope, "holder");
    assert.equal(await leases.renew(context.scope, "holder", LONG_TTL_MS), false, "A released lease was revived.");
  },
};
