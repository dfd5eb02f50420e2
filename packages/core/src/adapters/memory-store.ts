import { OncewardError } from "../errors/onceward-error.ts";
import type { LeaseStore } from "../ports/gate.ts";
import type { Journal, Store } from "../ports/journal.ts";
import { type Environment, systemEnvironment } from "../time/environment.ts";
import { leaseGate } from "./lease-gate.ts";

/**
 * A store inside this process, for tests. Several runtimes can share one. It does not survive a crash.
 *
 * @example
 * const runtime = createRuntime({ store: memoryStore(), policy: allowAll });
 */
export function memoryStore(options: { environment?: Environment } = {}): Store {
  const environment = options?.environment ?? systemEnvironment;
  return {
    journal: memoryJournal(),
    gate: leaseGate(memoryLeases(environment), { environment }),
    close: async () => {},
  };
}

function memoryJournal(): Journal {
  // A pruned record leaves `undefined` behind, so that its position stays taken.
  const streams = new Map<string, (string | undefined)[]>();
  const openStreams = new Set<string>();

  return {
    async append(stream, position, record, open, after) {
      const records = streams.get(stream) ?? [];
      if (position < records.length) return "taken";
      if (position > records.length) {
        throw new OncewardError("journal-corrupt", `Position ${position} would leave a gap in ${stream}.`);
      }
      if (after !== undefined && !records.at(-1)?.startsWith(after)) {
        throw new OncewardError("journal-corrupt", `${stream} no longer has the history that this record extends.`);
      }
      records.push(record);
      streams.set(stream, records);
      if (open) openStreams.add(stream);
      else openStreams.delete(stream);
      return "appended";
    },

    async *read(stream, from) {
      const records = streams.get(stream) ?? [];
      for (let position = from; position < records.length; position++) {
        const record = records[position];
        if (record !== undefined) yield { position, record };
      }
    },

    async list({ prefix, open, cursor, limit = 100 }) {
      const names = [...(open ? openStreams : streams.keys())]
        .filter((name) => name.startsWith(prefix) && (cursor === undefined || name > cursor))
        .sort();
      const page = names.slice(0, limit);
      return names.length > limit ? { streams: page, cursor: page.at(-1) } : { streams: page };
    },

    async prune(stream, last, tombstone) {
      streams.get(stream)?.fill(tombstone, 0, 1).fill(undefined, 1, last);
    },
  };
}

type Holders = Map<string, { exclusive: boolean; expiresAt: number }>;

export function memoryLeases(environment: Environment): LeaseStore {
  const resources = new Map<string, Holders>();

  function liveHolders(resource: string): Holders {
    const holders: Holders = resources.get(resource) ?? new Map();
    for (const [holder, { expiresAt }] of holders) if (expiresAt <= environment.now()) holders.delete(holder);
    return holders;
  }

  return {
    async tryAcquire({ resource, holder, mode, limit, ttlMs }) {
      const holders = liveHolders(resource);
      const full = holders.size >= limit || [...holders.values()].some((lease) => lease.exclusive);
      if (full && !holders.has(holder)) return false;
      holders.set(holder, { exclusive: mode === "exclusive", expiresAt: environment.now() + ttlMs });
      resources.set(resource, holders);
      return true;
    },

    async renew(resource, holder, ttlMs) {
      const lease = liveHolders(resource).get(holder);
      if (lease) lease.expiresAt = environment.now() + ttlMs;
      return lease !== undefined;
    },

    async release(resource, holder) {
      const holders = liveHolders(resource);
      holders.delete(holder);
      if (holders.size === 0) resources.delete(resource);
    },
  };
}
