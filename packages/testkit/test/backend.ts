import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { leaseGate } from "@onceward/core/adapter";

/** A pretend database, whose store objects make one request for each statement. `flaw` breaks them in one way. */
export function backend(flaw = "") {
  const streams = new Map();
  const open = new Set();
  const held = new Map();

  const isLive = (lease) => lease.expiresAt > Date.now();
  const leases = {
    async tryAcquire({ resource, holder, mode, limit, ttlMs }) {
      const live = (held.get(resource) ?? []).filter(isLive);
      const rivals = live.filter((lease) => flaw === "refuses its own holder" || lease.holder !== holder);
      if (rivals.length >= limit || rivals.some((lease) => lease.mode === "exclusive")) return false;
      held.set(resource, [...rivals, { holder, mode, expiresAt: Date.now() + ttlMs }]);
      return true;
    },
    async renew(resource, holder, ttlMs) {
      const lease = held.get(resource)?.find((each) => each.holder === holder);
      if (!lease || !(isLive(lease) || flaw === "revives an expired lease")) return false;
      lease.expiresAt = Date.now() + ttlMs;
      return true;
    },
    async release(resource, holder) {
      held.set(resource, held.get(resource)?.filter((lease) => lease.holder !== holder) ?? []);
    },
  };

  function instance(beforeRequest = async () => {}) {
    let mutex = Promise.resolve();
    async function request(statement) {
      await beforeRequest();
      await nextTurn();
      return statement();
    }
    const recordsOf = (stream) => streams.get(stream) ?? [];
    const mark = (stream, isOpen) => (isOpen ? open.add(stream) : open.delete(stream));
    const put = (stream, position, record) =>
      streams.set(stream, Object.assign(recordsOf(stream), { [position]: record }));
    const putIfFree = (stream, position, record) =>
      position >= recordsOf(stream).length && put(stream, position, record);

    async function store(stream, position, record, isOpen) {
      if (flaw === "checks and inserts under its own mutex") {
        mutex = mutex.then(async () => {
          if (await request(() => position < recordsOf(stream).length)) return false;
          return request(() => put(stream, position, record) && [mark(stream, isOpen)]);
        });
        return mutex;
      }
      if (flaw === "marks before it writes") await request(() => mark(stream, isOpen));
      if (!flaw.startsWith("marks"))
        return request(() => putIfFree(stream, position, record) && [mark(stream, isOpen)]);
      if (!(await request(() => putIfFree(stream, position, record)))) return false;
      if (flaw === "marks after it writes, and clears slowly" && !isOpen) await sleep(200);
      if (flaw.startsWith("marks after")) await request(() => mark(stream, isOpen));
      return true;
    }

    const journal = {
      append: async (...call) => ((await store(...call)) ? "appended" : "taken"),
      async *read(stream, from) {
        const entries = await request(() => recordsOf(stream).map((record, position) => ({ position, record })));
        yield* entries.slice(from).filter(({ record }) => record !== null);
      },
      async list({ prefix, open: onlyOpen, cursor = "", limit = 100 }) {
        const names = await request(() => [...(onlyOpen ? open : streams.keys())]);
        const page = names.filter((name) => name.startsWith(prefix) && name > cursor).sort();
        return { streams: page.slice(0, limit), cursor: page.length > limit ? page[limit - 1] : undefined };
      },
      async prune(stream, last, tombstone) {
        const steps = [() => recordsOf(stream).fill(tombstone, 0, 1), () => recordsOf(stream).fill(null, 1, last)];
        if (flaw.startsWith("deletes before its tombstone")) steps.reverse();
        await request(steps[0]);
        if (flaw.endsWith("slowly")) await sleep(200);
        await request(steps[1]);
      },
    };
    return { journal, gate: leaseGate(leases), close: async () => {} };
  }

  return { instance, leases };
}
