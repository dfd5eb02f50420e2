import { messageOf, sleep } from "@onceward/core/adapter";
import PQueue from "p-queue";
import { backoffMs, DAY, MINUTE, SECOND } from "./backoff.ts";
import type { Context } from "./context.ts";
import type { Notice } from "./notice.ts";
import { sendNotice } from "./send-notice.ts";
import type { Sender } from "./senders/sender.ts";
import { Delivery, deliveryPrefix } from "./streams/delivery.ts";
import type { Listing } from "./streams/listing.ts";
import { openStreams } from "./streams/open-streams.ts";
import { storeFailure, WatchError } from "./watch-error.ts";

const READS_AT_ONCE = 8;
/** The rest stay in the store until there is room. */
const MAX_IN_MEMORY = 10_000;
const MAX_RETRY_MS = 10 * MINUTE;
const MAX_RETRY_AFTER_MS = DAY;
const GIVE_UP_AFTER_MS = 7 * DAY;
/** After this many failures in a row the receiver is taken to be down, and all its notices wait. */
const FAILURES_BEFORE_PAUSE = 5;
const MAX_PAUSE_MS = 30 * SECOND;

/** Delivers the notices that are posted for one sender, sharing them with the other workers that have it. */
export class Courier {
  delivered = 0;
  readonly #context: Context;
  readonly #sender: Sender;
  readonly #listing: Listing<string>;
  readonly #reads = new PQueue({ concurrency: READS_AT_ONCE });
  /** By stream: all that are known to be undelivered. */
  readonly #deliveries = new Map<string, Delivery>();
  /** Being sent by this worker or, until the next sweep, not to be tried by it again. */
  readonly #taken = new Map<Delivery, "sending" | "resting">();
  #sending = 0;
  #failuresInRow = 0;
  #pausedUntil = 0;

  constructor(context: Context, sender: Sender) {
    this.#context = context;
    this.#sender = sender;
    this.#listing = openStreams(context.journal, deliveryPrefix(sender.name, context.tenant));
  }

  get undelivered(): number {
    return this.#deliveries.size;
  }

  /** Saves a notice that this worker has just posted the wait for a sweep. */
  offer(delivery: Delivery): void {
    if (this.#deliveries.has(delivery.stream) || this.#deliveries.size >= MAX_IN_MEMORY) return;
    this.#note(delivery);
    this.#sendWhatIsDue();
  }

  async sweep(): Promise<void> {
    for (const [delivery, state] of this.#taken) if (state === "resting") this.#taken.delete(delivery);
    // How another worker's try has ended may be a `Retry-After` that binds this one too.
    await this.#read([...this.#deliveries.values()].filter((each) => each.claim && !this.#taken.has(each)));
    for await (const page of this.#listing.next()) {
      const room = Math.max(0, MAX_IN_MEMORY - this.#deliveries.size);
      const unseen = page.filter((stream) => !this.#deliveries.has(stream)).slice(0, room);
      await this.#read(unseen.map((stream) => new Delivery(this.#context, stream)));
    }
    this.#sendWhatIsDue();
  }

  async #read(deliveries: Delivery[]): Promise<void> {
    const { stopping, report } = this.#context;
    const read = async (delivery: Delivery) => {
      if (stopping.aborted) return;
      await delivery.catchUp();
      if ((this.#deliveries.get(delivery.stream) ?? delivery) === delivery) this.#note(delivery);
    };
    await this.#reads.addAll(deliveries.map((each) => () => read(each).catch((error) => report(storeFailure(error)))));
  }

  #note(delivery: Delivery): void {
    if (delivery.hasEnded || !delivery.notice) this.#deliveries.delete(delivery.stream);
    else this.#deliveries.set(delivery.stream, delivery);
    this.#pausedUntil = Math.max(this.#pausedUntil, delivery.pausedUntil);
  }

  #sendWhatIsDue(): void {
    const { environment, stopping, concurrency, tasks } = this.#context;
    const now = environment.now();
    // Before the first sweep has ended, a `Retry-After` that an earlier process was given may still be unread.
    if (this.#listing.rounds === 0 || stopping.aborted || now < this.#pausedUntil) return;
    while (this.#sending < (this.#sender.gapMs ? 1 : concurrency)) {
      const delivery = this.#nextDue(now);
      if (!delivery) return;
      tasks.add(this.#occupy(delivery), delivery.notice);
    }
  }

  /** Those that have failed least go first, so that a notice which its receiver refuses holds up no other. */
  #nextDue(now: number): Delivery | undefined {
    let next: Delivery | undefined;
    for (const each of this.#deliveries.values()) {
      if (each.notBefore > now || this.#taken.has(each)) continue;
      if (!next || (each.failures - next.failures || each.postedAt - next.postedAt) < 0) next = each;
    }
    return next;
  }

  async #occupy(delivery: Delivery): Promise<void> {
    this.#taken.set(delivery, "sending");
    this.#sending++;
    try {
      await this.#deliver(delivery);
    } finally {
      this.#sending--;
      this.#note(delivery);
      if (delivery.hasEnded) this.#taken.delete(delivery);
      else this.#taken.set(delivery, "resting");
      this.#sendWhatIsDue();
    }
  }

  async #deliver(delivery: Delivery): Promise<void> {
    const { environment, stopping, claimMs } = this.#context;
    const { types, gapMs } = this.#sender;
    const notice = delivery.notice as Notice;
    await delivery.catchUp();
    if (delivery.hasEnded || delivery.notBefore > environment.now()) return;
    if (types && !types.includes(notice.type)) return delivery.end("unwanted");
    const claim = environment.randomUUID();
    if (!(await delivery.take(claim, environment.now() + claimMs))) return;

    const sent = new AbortController();
    const renewing = this.#keepClaim(delivery, claim, sent.signal);
    const failure = await sendNotice(this.#context, this.#sender, notice).then(
      () => undefined,
      (cause: unknown) => ({ cause }),
    );
    sent.abort();
    if (failure) await this.#fail(delivery, claim, failure.cause);
    else {
      this.delivered++;
      this.#failuresInRow = 0;
      await delivery.end("delivered");
    }
    await renewing;
    if (gapMs) await sleep(environment, gapMs, { signal: stopping });
  }

  async #keepClaim(delivery: Delivery, claim: string, signal: AbortSignal): Promise<void> {
    const { environment, claimMs, report } = this.#context;
    for (;;) {
      await sleep(environment, claimMs / 3, { signal });
      if (signal.aborted) return;
      await delivery.renew(claim, environment.now() + claimMs).catch((error) => report(storeFailure(error)));
    }
  }

  async #fail(delivery: Delivery, claim: string, cause: unknown): Promise<void> {
    const { environment, stopped, report } = this.#context;
    const now = environment.now();
    if (stopped.aborted) return delivery.release(claim, { failures: delivery.failures, retryAt: now });

    const askedMs = Number((cause as { retryAfterMs?: unknown } | undefined)?.retryAfterMs);
    const pausedUntil = askedMs > 0 ? now + Math.min(askedMs, MAX_RETRY_AFTER_MS) : undefined;
    const beyondChance = ++this.#failuresInRow - FAILURES_BEFORE_PAUSE + 1;
    const downUntil = beyondChance > 0 && now >= this.#pausedUntil ? now + backoffMs(beyondChance, MAX_PAUSE_MS) : 0;
    this.#pausedUntil = Math.max(this.#pausedUntil, pausedUntil ?? downUntil);

    const run = delivery.notice as Notice;
    const what = `The notice ${run.id} did not reach ${this.#sender.name} (${messageOf(cause)}).`;
    if (now - delivery.postedAt >= GIVE_UP_AFTER_MS) {
      const advice = "It is a week old, and has been dropped. Mend the receiver, and see `onceward pending`.";
      report(new WatchError("notice-dropped", `${what} ${advice}`, { run, cause }));
      return delivery.end("dropped");
    }
    report(new WatchError("delivery-failed", `${what} It will be sent again.`, { run, cause }));
    const failures = delivery.failures + 1;
    const retryAt = Math.max(now + backoffMs(failures, MAX_RETRY_MS), pausedUntil ?? 0);
    return delivery.release(claim, { failures, retryAt, pausedUntil });
  }
}
