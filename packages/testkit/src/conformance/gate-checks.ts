import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { isOncewardError } from "@onceward/core";
import { type GateLease, type GateRequest, MAX_SHARED_HOLDERS } from "@onceward/core/adapter";
import { AWKWARD_TEXT, longestNames } from "./awkward-text.ts";
import type { CheckContext, Checks } from "./check.ts";

/** Outlasts any check, so that only a release can free the resource. */
const LONG_TTL_MS = 300_000;
/** Long enough that a loaded machine still renews in time. */
const RENEWED_TTL_MS = 3_000;

type Bid = Partial<GateRequest>;

/** By default an exclusive, single try for the check's own resource. Bids go to the two instances in turn. */
function acquire({ nextInstance, scope }: CheckContext, bid: Bid = {}): Promise<GateLease> {
  return nextInstance().gate.acquire({ resource: scope, mode: "exclusive", ttlMs: LONG_TTL_MS, waitMs: 0, ...bid });
}

function assertBusy(context: CheckContext, bid: Bid = {}): Promise<void> {
  const tried = acquire(context, bid).then((lease) => lease.release());
  return assert.rejects(tried, (error) => isOncewardError(error, "gate-busy"), "The resource should be busy.");
}

async function assertFree(context: CheckContext, bid: Bid = {}): Promise<void> {
  await (await acquire(context, bid)).release();
}

/** A lease whose holder has stopped renewing it, as after a crash. */
async function abandonedLease(context: CheckContext, bid: Bid = {}): Promise<GateLease> {
  const crash = new AbortController();
  const lease = await acquire(context, { ttlMs: 1_000, waitMs: context.patienceMs, signal: crash.signal, ...bid });
  crash.abort();
  return lease;
}

/** Lets the bids contend, and gives for each holder, as it came in, the modes of all who then held the resource. */
async function contend(context: CheckContext, bids: Bid[]): Promise<Bid["mode"][][]> {
  const holders = new Set<Bid>();
  const visit = async (bid: Bid) => {
    const lease = await acquire(context, { waitMs: context.patienceMs, ...bid });
    const company = [...holders.add(bid)].map(({ mode }) => mode);
    await sleep(15);
    holders.delete(bid);
    await lease.release();
    return company;
  };
  return Promise.all(bids.map((bid) => visit({ ...bid })));
}

const releaseAll = (leases: GateLease[]) => Promise.all(leases.map((lease) => lease.release()));

export const gateChecks: Checks = {
  async "keeps everyone out while an exclusive lease is held"(context) {
    const lease = await acquire(context);
    await assertBusy(context);
    await assertBusy(context, { mode: "shared" });
    await assertBusy(context, { waitMs: 100 });
    assert.equal(lease.signal.aborted, false);
    await lease.release();
    await assertFree(context);
  },

  async "keeps an exclusive bid out until the last shared holder has left"(context) {
    for (const lease of [await acquire(context, { mode: "shared" }), await acquire(context, { mode: "shared" })]) {
      await assertBusy(context);
      await lease.release();
    }
    await assertFree(context);
  },

  async "admits shared holders up to the limit, and one more for each that leaves"(context) {
    for (const limit of [1, 3, undefined]) {
      const bid: Bid = { resource: context.scope + limit, mode: "shared", limit };
      const leases: GateLease[] = [];
      while (leases.length < (limit ?? MAX_SHARED_HOLDERS)) leases.push(await acquire(context, bid));
      await assertBusy(context, bid);
      await leases.shift()?.release();
      leases.push(await acquire(context, bid));
      await assertBusy(context, bid);
      await releaseAll(leases);
    }
  },

  async "lets racing exclusive bids in one at a time"(context) {
    const companies = await contend(context, Array(8).fill({ mode: "exclusive" }));
    assert.deepEqual(companies, Array(8).fill(["exclusive"]));
  },

  async "holds racing shared and exclusive bids to their limits"(context) {
    const shared: Bid = { mode: "shared", limit: 3 };
    const bids = Array.from({ length: 12 }, (_, index): Bid => (index % 6 === 5 ? { mode: "exclusive" } : shared));
    for (const company of await contend(context, bids)) {
      assert.ok(company.length <= (company.includes("exclusive") ? 1 : 3), `Held at once: ${company.join(", ")}.`);
    }
  },

  async "tells apart resources that are odd, long, or prefixes of each other"(context) {
    const resources = [...AWKWARD_TEXT.map((text) => context.scope + text), ...longestNames(context.scope)];
    const leases: GateLease[] = [];
    for (const resource of resources) leases.push(await acquire(context, { resource }));
    for (const resource of resources) await assertBusy(context, { resource });
    await releaseAll(leases);
  },

  async "keeps a resource apart from the stream of the same name"(context) {
    const lease = await acquire(context);
    assert.equal(await context.journal.append(context.scope, 0, "first", true), "appended");
    await lease.release();
    assert.equal(await context.journal.append(context.scope, 0, "again", true), "taken");
    await assertFree(context);
  },

  async "ends a wait when its signal aborts"(context) {
    const lease = await acquire(context);
    await assertBusy(context, { waitMs: LONG_TTL_MS, signal: AbortSignal.timeout(50) });
    await lease.release();
    await assertFree(context);
  },

  async "renews a held lease past its time to live"(context) {
    const bids: Bid[] = [{ resource: `${context.scope}alone` }, { mode: "shared", limit: 1 }];
    const leases = await Promise.all(bids.map((bid) => acquire(context, { ...bid, ttlMs: RENEWED_TTL_MS })));
    await sleep(RENEWED_TTL_MS * 1.2);
    for (const bid of bids) await assertBusy(context, bid);
    for (const { signal } of leases) assert.equal(signal.aborted, false, "A renewed lease was reported lost.");
    await releaseAll(leases);
  },

  async "expires an abandoned lease, whose late release leaves the next holder alone"(context) {
    const abandoned = await abandonedLease(context);
    const next = await acquire(context, { waitMs: context.patienceMs });
    await context.eventually(() => assert.ok(abandoned.signal.aborted, "The holder was not told of its loss."));
    await abandoned.release();
    await abandoned.release();
    await assertBusy(context);
    await next.release();
  },

  async "expires one shared holder and keeps the others"(context) {
    const shared: Bid = { mode: "shared", limit: 2 };
    const live = await acquire(context, shared);
    await abandonedLease(context, shared);
    const next = await acquire(context, { ...shared, waitMs: context.patienceMs });
    await assertBusy(context, shared);
    await releaseAll([live, next]);
  },
};
