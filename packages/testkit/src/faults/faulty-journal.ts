import { setTimeout as sleep } from "node:timers/promises";
import { OncewardError } from "@onceward/core";
import type { Journal } from "@onceward/core/adapter";
import type { Fault, FaultScript } from "./fault.ts";

/** A journal that fails on purpose. */
export interface FaultyJournal extends Journal {
  /** Resolves once every `late-landing` call has reached the journal. Await it before closing the store. */
  settled(): Promise<void>;
}

const KINDS: Fault["kind"][] = ["outage", "lost-reply", "delay", "late-landing"];

const injected = ({ kind }: Fault) => new OncewardError("store-unavailable", `The testkit injected a fault: ${kind}.`);

/** Wraps a journal, and asks the script before each call what should go wrong with it. */
export function faultyJournal(journal: Journal, script: FaultScript): FaultyJournal {
  if (typeof journal?.append !== "function" || typeof script !== "function") {
    const advice =
      "pass a store's `journal`, and then a function that chooses each fault, such as randomFaults({ seed }).";
    throw new OncewardError("invalid-config", `faultyJournal: ${advice}`);
  }
  const counts = { append: 0, read: 0, list: 0, prune: 0 };
  const underWay = new Set<Promise<unknown>>();

  function landLate(ms: number, call: () => Promise<unknown>): void {
    // Its caller has gone, so there is nobody to tell of a failure.
    const landing: Promise<unknown> = Promise.allSettled([sleep(ms).then(call)]).then(() => underWay.delete(landing));
    underWay.add(landing);
  }

  async function suffer<T>(fault: Fault | undefined, call: () => Promise<T>): Promise<T> {
    if (!fault) return call();
    if (!KINDS.includes(fault.kind)) {
      throw new OncewardError("invalid-config", `faultyJournal: a fault's kind must be one of ${KINDS.join(", ")}.`);
    }
    if (fault.kind === "delay") return sleep(fault.ms).then(call);
    if (fault.kind === "lost-reply") await call();
    if (fault.kind === "late-landing") landLate(fault.ms, call);
    throw injected(fault);
  }

  const changes = journal.changes?.bind(journal);
  return {
    ...(changes && {
      changes: async (query) => suffer(script({ method: "list", index: counts.list++ }), () => changes(query)),
    }),

    append: async (stream, position, record, open, after) =>
      suffer(script({ method: "append", index: counts.append++, stream, position, record }), () =>
        journal.append(stream, position, record, open, after),
      ),

    async *read(stream, from) {
      const fault = script({ method: "read", index: counts.read++, stream });
      if (fault?.kind !== "lost-reply") return yield* await suffer(fault, async () => journal.read(stream, from));
      for await (const entry of journal.read(stream, from)) {
        yield entry;
        break;
      }
      throw injected(fault);
    },

    list: async (query) => suffer(script({ method: "list", index: counts.list++ }), () => journal.list(query)),

    prune: async (stream, last, tombstone) =>
      suffer(script({ method: "prune", index: counts.prune++, stream }), () => journal.prune(stream, last, tombstone)),

    async settled() {
      while (underWay.size > 0) await Promise.all(underWay);
    },
  };
}
