import type { Dice } from "../dice.ts";
import { type Delivery, LEASE_MS, type Order, SETTLE_MS } from "../protocol.ts";

const ACCOUNTS = 40;
const MAX_UNFINISHED = 60;
/** How many runs share one keyed order. */
const RIVALS = 3;

interface Job {
  runId: string;
  turns: Order[][];
  dueAt: number;
}

/** A queue that delivers each run until one delivery finishes it, and now and then to two workers at once. */
export class RunQueue {
  /** Every run that has been delivered, with its orders. */
  readonly runs = new Map<string, Order[]>();
  readonly #unfinished = new Map<string, Job>();
  readonly #dice: Dice;
  readonly #isSettled: (order: Order) => boolean;
  #deliveries = 0;
  #makesRuns = true;

  /** An order that `isSettled` is left out of later deliveries. */
  constructor(dice: Dice, isSettled: (order: Order) => boolean) {
    this.#dice = dice;
    this.#isSettled = isSettled;
  }

  get unfinished(): number {
    return this.#unfinished.size;
  }

  stopMakingRuns(): void {
    this.#makesRuns = false;
  }

  /** A retry that is due, else a new run if one may be made. */
  next(): Delivery | undefined {
    const due = [...this.#unfinished.values()].find(({ dueAt }) => dueAt <= Date.now());
    const job = due ?? (this.#makesRuns && this.unfinished < MAX_UNFINISHED ? this.#newJob() : undefined);
    if (!job) return undefined;
    if (!this.#dice.chance(0.15)) job.dueAt = Number.POSITIVE_INFINITY;
    return {
      deliveryId: ++this.#deliveries,
      runId: job.runId,
      turns: job.turns.map((turn) => turn.filter((order) => !this.#isSettled(order))),
      newCallIds: this.#dice.chance(0.5),
      sweeps: this.#dice.chance(0.02),
    };
  }

  /** An unfinished run comes back at any time from at once to well after its leases have settled. */
  ended({ runId }: Delivery, finished: boolean): void {
    const job = this.#unfinished.get(runId);
    if (finished) this.#unfinished.delete(runId);
    else if (job) job.dueAt = Date.now() + this.#dice.between(0, 2 * (LEASE_MS + SETTLE_MS));
  }

  #newJob(): Job {
    const number = this.runs.size;
    const runId = `run-${number}`;
    const order = (name: string, tool: Order["tool"]): Order => {
      const account = `account-${this.#dice.between(1, ACCOUNTS)}`;
      return { orderId: `${runId}-${name}`, account, tool };
    };
    const shared: Order = { orderId: `shared-${Math.floor(number / RIVALS)}`, account: "shared", tool: "keyed" };
    const turns = [[order("a", "plain")], [order("b", "gated")], [order("c", "plain"), order("d", "plain")]];
    turns.splice(this.#dice.between(0, turns.length), 0, [shared]);

    const job = { runId, turns, dueAt: 0 };
    this.runs.set(runId, turns.flat());
    this.#unfinished.set(runId, job);
    return job;
  }
}
