import { randomUUID } from "node:crypto";

/** The arguments of one call: about 200 bytes of JSON, and never the same twice. */
export function newRefund() {
  return {
    orderId: randomUUID(),
    cents: 12_50,
    currency: "EUR",
    customer: { id: "cus_0042", tier: "gold" },
    reason: "The parcel arrived damaged, and no replacement is wanted.",
  };
}

export type Refund = ReturnType<typeof newRefund>;

/** What is guarded. Its result is about as large as its arguments. */
export type Effect = (refund: Refund) => Promise<Refund & { status: string }>;

/** Does no work, so that only the guard is measured. */
export const instantEffect: Effect = async (refund) => ({ ...refund, status: "done" });

/** Makes one guarded call, and rejects unless it succeeds. */
export type Call = (refund: Refund) => Promise<unknown>;

/** Something that stands between an agent and an effect: Onceward, or a peer. */
export interface Guard {
  /** Runs an agent's work as one run, or one workflow. */
  run(runId: string, work: (call: Call) => Promise<void>): Promise<void>;
  /** Finishes what the guard left to the background, so that it pays for that itself. */
  drain?(): Promise<void>;
  close(): Promise<void>;
}

/** How many calls make a run, unless a row says otherwise. */
export const CALLS_PER_RUN = 48;

/** `agents` work at once. Each makes `runs` runs of `calls` calls, `parallel` at a time. */
export interface Load {
  agents: number;
  runs: number;
  calls?: number;
  parallel?: number;
}

/** Puts the load on the guard, and tells `onCall` how many milliseconds each call took. */
export async function drive(guard: Guard, load: Load, onCall?: (ms: number) => void): Promise<void> {
  const { agents, runs, calls = CALLS_PER_RUN, parallel = 1 } = load;

  async function timed(call: Call) {
    const refund = newRefund();
    const start = performance.now();
    await call(refund);
    onCall?.(performance.now() - start);
  }

  async function work(call: Call) {
    for (let made = 0; made < calls; made += parallel) {
      await (parallel === 1 ? timed(call) : Promise.all(Array.from({ length: parallel }, () => timed(call))));
    }
  }

  async function agent() {
    for (let run = 0; run < runs; run++) await guard.run(randomUUID(), work);
  }

  await Promise.all(Array.from({ length: agents }, agent));
}
