import { DAY } from "../backoff.ts";
import { Log, type LogAccess } from "./log.ts";

const RENEW_AFTER_MS = DAY;
const RETIRE_AFTER_MS = 8 * DAY;

interface Entry {
  senders: string[];
  /** Missing for a worker that watches every tenant. */
  tenant?: string;
  at: number;
}

/**
 * The senders of all the workers on a store. A worker posts each notice for all of them, because those that lack a
 * sender may be the only ones to see a wait end. Its first record is what makes a store watched.
 */
export class Watchers extends Log<Entry> {
  #entries: Entry[] = [];

  constructor(access: LogAccess) {
    super(access, "watchers");
  }

  protected apply(entry: Entry): void {
    this.#entries = [...this.#entries.filter(({ at }) => at > entry.at - 2 * RETIRE_AFTER_MS), entry];
  }

  /** Reads on, and writes only what has not been said within a day. */
  async register(senders: string[], tenant: string | undefined, now: number): Promise<void> {
    await this.catchUp();
    await this.update(() => {
      const known = this.#sendersSince(now - RENEW_AFTER_MS, tenant);
      if (this.length > 0 && senders.every((name) => known.has(name))) return undefined;
      return { entry: { senders, tenant, at: now }, open: false };
    });
  }

  sendersFor(tenant: string, now: number): Set<string> {
    return this.#sendersSince(now - RETIRE_AFTER_MS, tenant);
  }

  #sendersSince(since: number, tenant: string | undefined): Set<string> {
    const entries = this.#entries.filter((entry) => entry.at > since && (entry.tenant ?? tenant) === tenant);
    return new Set(entries.flatMap(({ senders }) => senders));
  }
}
