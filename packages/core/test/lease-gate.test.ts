import { describe, expect, it, vi } from "vitest";
import { leaseGate, MAX_SHARED_HOLDERS } from "../src/adapter.ts";
import { memoryLeases } from "../src/adapters/memory-store.ts";
import { OncewardError } from "../src/index.ts";
import { forever } from "./support/journal-tap.ts";
import { MINUTE, SECOND, virtualClock } from "./support/virtual-clock.ts";
import { coded } from "./support/world.ts";

const TTL_MS = 3 * SECOND;

/** A gate on a lease store that says yes until a test scripts it otherwise. */
function scripted() {
  const clock = virtualClock();
  const leases = {
    tryAcquire: vi.fn(async () => true),
    renew: vi.fn(async () => true),
    release: vi.fn(async () => {}),
  };
  const gate = leaseGate(leases, { environment: clock.environment() });
  const begin = (request) =>
    gate.acquire({ resource: "ledger", mode: "exclusive", ttlMs: TTL_MS, waitMs: MINUTE, ...request });
  return { clock, leases, begin, acquire: (request) => clock.finish(begin(request)) };
}

describe("acquiring", () => {
  it("bids as a new holder each time, with the limit of its mode", async () => {
    const { leases, acquire } = scripted();
    for (const request of [{ limit: 5 }, { mode: "shared", limit: 5 }, { mode: "shared" }]) await acquire(request);
    const bids = leases.tryAcquire.mock.calls.flat();
    expect(bids.map(({ limit }) => limit)).toEqual([1, 5, MAX_SHARED_HOLDERS]);
    expect(new Set(bids.map(({ holder }) => holder)).size).toBe(3);
  });

  it("tries once when it may not wait", async () => {
    const { leases, acquire } = scripted();
    leases.tryAcquire.mockResolvedValue(false);
    await expect(acquire({ waitMs: 0 })).rejects.toEqual(coded("gate-busy", "ledger"));
    expect(leases.tryAcquire).toHaveBeenCalledOnce();
  });

  it("backs off, keeps asking, and gives up when its wait ends", async () => {
    const { clock, leases, acquire } = scripted();
    const since = clock.now();
    leases.tryAcquire.mockResolvedValue(false);
    await expect(acquire({ waitMs: 10 * SECOND })).rejects.toEqual(coded("gate-busy"));
    expect(clock.now() - since).toBe(10 * SECOND);
    expect(leases.tryAcquire.mock.calls.length).toBeGreaterThan(20);
    expect(leases.tryAcquire.mock.calls.length).toBeLessThan(100);
  });

  it("stops waiting at once when its signal aborts", async () => {
    const { clock, leases, begin } = scripted();
    const caller = new AbortController();
    leases.tryAcquire.mockResolvedValue(false);
    const waiting = begin({ signal: caller.signal });
    await clock.advance(SECOND);
    caller.abort();
    await expect(waiting).rejects.toEqual(coded("gate-busy"));
    expect(clock.pendingTimers()).toBe(0);
  });

  it("asks again as the same holder after an error or a silence", async () => {
    const { leases, acquire } = scripted();
    leases.tryAcquire.mockRejectedValueOnce(new Error("ECONNRESET")).mockImplementationOnce(forever);
    await acquire();
    const [[first], ...later] = leases.tryAcquire.mock.calls;
    expect(later).toEqual([[first], [first]]);
  });

  it.each([
    [new Error("ECONNRESET"), "store-unavailable", SECOND],
    [new OncewardError("store-misconfigured", "No such table."), "store-misconfigured", 0],
  ])("reports %s as %s after %i ms, and releases what it may have been granted", async (error, code, afterMs) => {
    const { clock, leases, acquire } = scripted();
    const since = clock.now();
    leases.tryAcquire.mockRejectedValue(error);
    await expect(acquire({ waitMs: SECOND })).rejects.toEqual(coded(code));
    expect(clock.now() - since).toBe(afterMs);
    expect(leases.release).toHaveBeenCalledExactlyOnceWith("ledger", leases.tryAcquire.mock.lastCall[0].holder);
  });
});

describe("waiters in one process", () => {
  /** Each gate stands for a process. */
  function contended() {
    const clock = virtualClock();
    const environment = clock.environment();
    const leases = memoryLeases(environment);
    const tryAcquire = vi.fn(leases.tryAcquire);
    function newGate() {
      const gate = leaseGate({ ...leases, tryAcquire }, { environment });
      return (request) =>
        gate.acquire({ resource: "ledger", mode: "exclusive", ttlMs: TTL_MS, waitMs: MINUTE, ...request });
    }
    return { clock, tryAcquire, begin: newGate(), beginElsewhere: newGate() };
  }

  it("leave the polling to the first, and follow each other with no delay", async () => {
    const { clock, tryAcquire, begin, beginElsewhere } = contended();
    const held = await beginElsewhere();
    const order = [];
    const waiters = Array.from({ length: 50 }, async (_, index) => {
      const lease = await begin();
      order.push(index);
      await lease.release();
    });
    await clock.advance(SECOND);
    expect(tryAcquire.mock.calls.length).toBeLessThan(50 + 15);
    await held.release();
    await clock.advance(250);
    expect(order).toEqual(waiters.map((_, index) => index));
  });

  it("move up when those ahead abort or run out of time", async () => {
    const { clock, begin, beginElsewhere } = contended();
    const held = await beginElsewhere();
    const caller = new AbortController();
    const outcomes = Promise.allSettled([
      begin({ signal: caller.signal }),
      begin({ waitMs: 2 * SECOND }),
      begin({ waitMs: SECOND }),
      begin(),
    ]);
    await clock.advance(500);
    caller.abort();
    await clock.advance(2 * SECOND);
    await held.release();
    const since = clock.now();
    const codes = (await clock.finish(outcomes)).map(({ reason }) => reason?.code);
    expect(codes).toEqual(["gate-busy", "gate-busy", "gate-busy", undefined]);
    expect(clock.now() - since).toBeLessThanOrEqual(250);
  });

  it("do not stand behind one who waits on other terms", async () => {
    const { clock, begin } = contended();
    const shared = { mode: "shared", limit: 2 };
    const [first] = [await begin(shared), await begin(shared)];
    const exclusive = begin().catch(({ code }) => code);
    const third = begin(shared);
    await clock.advance(SECOND);
    await first.release();
    await third;
    expect(await clock.finish(exclusive)).toBe("gate-busy");
  });

  it("let another process in after a turn of two seconds", async () => {
    const { clock, begin, beginElsewhere } = contended();
    for (let waiter = 0; waiter < 100; waiter++) {
      void begin().then((lease) => clock.sleep(100).then(lease.release));
    }
    const since = clock.now();
    await clock.finish(beginElsewhere());
    expect(clock.now() - since).toBeLessThanOrEqual(2_350);
  });
});

describe("a held lease", () => {
  it("renews itself, through a failed renewal, until it is released once", async () => {
    const { clock, leases, acquire } = scripted();
    const lease = await acquire();
    leases.renew.mockRejectedValueOnce(new Error("ECONNRESET"));
    await clock.advance(10 * TTL_MS);
    await Promise.all([lease.release(), lease.release()]);
    expect(lease.signal.aborted).toBe(false);
    expect(leases.release).toHaveBeenCalledOnce();
    expect(clock.pendingTimers()).toBe(0);
  });

  it.each([
    ["is refused", (renew) => renew.mockResolvedValue(false), TTL_MS / 3],
    ["keeps failing", (renew) => renew.mockRejectedValue(new Error("ECONNRESET")), TTL_MS],
    ["hangs", (renew) => renew.mockImplementation(forever), TTL_MS],
    ["was stopped by the request's signal", (_, caller) => caller.abort(), TTL_MS],
  ])("is lost when renewal %s", async (_, spoil, afterMs) => {
    const { clock, leases, acquire } = scripted();
    const caller = new AbortController();
    const { signal } = await acquire({ signal: caller.signal });
    spoil(leases.renew, caller);
    await clock.advance(afterMs - 1);
    expect(signal.aborted).toBe(false);
    await clock.advance(1);
    expect(signal.aborted).toBe(true);
    await clock.advance(MINUTE);
    expect(clock.pendingTimers()).toBe(0);
  });

  it("counts its life from when it asked, since the store may have granted it then", async () => {
    const { clock, leases, acquire } = scripted();
    leases.tryAcquire.mockImplementation(() => clock.sleep(SECOND).then(() => true));
    leases.renew.mockImplementation(forever);
    const { signal } = await acquire();
    await clock.advance(TTL_MS - SECOND);
    expect(signal.aborted).toBe(true);
  });

  it("is not renewed again after a release that overtook a renewal", async () => {
    const { clock, leases, acquire } = scripted();
    leases.renew.mockImplementation(() => clock.sleep(100).then(() => true));
    const lease = await acquire();
    await clock.advance(TTL_MS / 3);
    await lease.release();
    await clock.advance(MINUTE);
    expect(leases.renew).toHaveBeenCalledOnce();
  });

  it.each([
    ["fails", () => Promise.reject(new Error("expired"))],
    ["hangs", forever],
  ])("is let go quietly when release %s", async (_, release) => {
    const { clock, leases, acquire } = scripted();
    leases.release.mockImplementation(release);
    await expect(clock.finish((await acquire()).release())).resolves.toBeUndefined();
  });
});
