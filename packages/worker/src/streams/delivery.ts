import { hashOf } from "../hash.ts";
import type { Notice } from "../notice.ts";
import { Log, type LogAccess } from "./log.ts";
import { tenantPart } from "./open-streams.ts";

type Ending = "delivered" | "unwanted" | "dropped";

type Entry =
  | { notice: Notice; postedAt: number }
  | { claim: string; until: number }
  /** `pausedUntil` is the receiver's own request, which holds for all its notices. */
  | { failures: number; retryAt: number; pausedUntil?: number }
  | { ending: Ending };

export const deliveryPrefix = (sender: string, tenant: string | undefined) =>
  `notice/${hashOf(sender)}/${tenantPart(tenant)}`;

/** One notice on its way to one sender. The stream is named by the notice's id, so posting it twice adds nothing. */
export class Delivery extends Log<Entry> {
  notice: Notice | undefined;
  postedAt = 0;
  failures = 0;
  /** Of whoever is sending it. */
  claim: string | undefined;
  /** When that claim lapses, or the wait after a failure ends. */
  notBefore = 0;
  pausedUntil = 0;
  hasEnded = false;

  static async post(access: LogAccess, sender: string, notice: Notice, postedAt: number): Promise<Delivery> {
    const delivery = new Delivery(access, deliveryPrefix(sender, notice.tenant) + notice.id);
    await delivery.catchUp();
    if (delivery.length === 0) await delivery.tryAppend({ notice, postedAt }, true);
    return delivery;
  }

  protected apply(entry: Entry): void {
    if ("notice" in entry) {
      this.notice = entry.notice;
      this.postedAt = entry.postedAt;
    } else if ("claim" in entry) {
      this.claim = entry.claim;
      this.notBefore = entry.until;
    } else if ("retryAt" in entry) {
      this.claim = undefined;
      this.failures = entry.failures;
      this.notBefore = entry.retryAt;
      this.pausedUntil = entry.pausedUntil ?? 0;
    } else this.hasEnded = true;
  }

  /** False if another worker has written since the last read. */
  take(claim: string, until: number): Promise<boolean> {
    return this.tryAppend({ claim, until }, true);
  }

  renew(claim: string, until: number): Promise<void> {
    return this.#whileClaimed(claim, { claim, until });
  }

  release(claim: string, retry: Extract<Entry, { retryAt: number }>): Promise<void> {
    return this.#whileClaimed(claim, retry);
  }

  /** Needs no claim: a notice that has arrived has arrived, whoever holds it now. */
  end(ending: Ending): Promise<void> {
    return this.update(() => (this.hasEnded ? undefined : { entry: { ending }, open: false }));
  }

  #whileClaimed(claim: string, entry: Entry): Promise<void> {
    return this.update(() => (this.claim === claim && !this.hasEnded ? { entry, open: true } : undefined));
  }
}
