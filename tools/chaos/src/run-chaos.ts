import { setTimeout as sleep } from "node:timers/promises";
import { dice } from "./dice.ts";
import { openStore } from "./open-store.ts";
import type { Order, StoreAddress } from "./protocol.ts";
import { Tally } from "./tally.ts";
import { type Evidence, judge } from "./verdict/judge.ts";
import { readJournal } from "./verdict/read-journal.ts";
import type { Result } from "./verdict/summary.ts";
import { startPaymentService } from "./world/payment-service.ts";
import { RunQueue } from "./world/run-queue.ts";
import { openSlot, type Slot } from "./world/slot.ts";
import { STORE_SERVERS } from "./world/store-server.ts";
import type { World } from "./world/world.ts";

const SLOTS = 6;
const DRAIN_TIMEOUT_MS = 240_000;

export interface ChaosOptions {
  /** With "none", the workers pay without Onceward. */
  store: StoreAddress["kind"] | "none";
  kills: number;
  /** Fixes each slot's faults. The operating system's scheduling still differs from run to run. */
  seed: string;
  /** Told the count after each kill. */
  onKill?(kills: number): void;
}

/** Kills workers until the count is reached, lets healthy ones finish the runs, and judges what is left. */
export async function runChaos({ store, kills, seed, onKill }: ChaosOptions): Promise<Result> {
  const start = performance.now();
  const world = await newWorld(store, seed);
  const slots: Slot[] = [];
  try {
    while (slots.length < SLOTS) slots.push(await openSlot(world, dice(`${seed} slot ${slots.length}`)));
    let killsLeft = kills;
    await Promise.all(
      slots.map(async (slot) => {
        while (killsLeft-- > 0 && world.accidents.length === 0) {
          await slot.killOne();
          onKill?.(world.faults.of("kills"));
        }
      }),
    );
    await drain(world, slots);

    const evidence = await evidenceOf(world);
    const violations = { ...judge(evidence), accidents: world.accidents };
    return {
      title: `${store}, seed ${seed}`,
      seconds: (performance.now() - start) / 1000,
      world,
      evidence,
      violations,
    };
  } finally {
    await Promise.all(slots.map((slot) => slot.close()));
    world.payments.stop();
    await world.server?.stop();
  }
}

async function newWorld(store: ChaosOptions["store"], seed: string): Promise<World> {
  const server = store === "none" ? undefined : await STORE_SERVERS[store]();
  const acknowledgements: World["acknowledgements"] = [];
  // The control gets the usual defence, a perfect checkpoint. With Onceward, each delivery asks for every order again.
  const isSettled = (order: Order) => !server && acknowledgements.some(({ orderId }) => orderId === order.orderId);
  return {
    server,
    payments: await startPaymentService(dice(`${seed} payments`)),
    queue: new RunQueue(dice(`${seed} queue`), isSettled),
    acknowledgements,
    heads: [],
    accidents: [],
    faults: new Tally(),
    landings: new Tally(),
    outcomes: new Tally(),
  };
}

async function drain({ queue, accidents }: World, slots: Slot[]): Promise<void> {
  queue.stopMakingRuns();
  const workers = slots.slice(0, 2).map((slot) => slot.startWorker());
  const giveUpAt = Date.now() + DRAIN_TIMEOUT_MS;
  const isBusy = () => queue.unfinished > 0 || workers.some((worker) => !worker.isIdle);
  while (isBusy() && accidents.length === 0) {
    if (Date.now() > giveUpAt) accidents.push(`${queue.unfinished} runs did not finish once the faults had stopped.`);
    await sleep(50);
  }
  await Promise.all(workers.map((worker) => worker.kill()));
}

async function evidenceOf(world: World): Promise<Evidence> {
  const { server, queue, payments, acknowledgements } = world;
  const store = server && (await openStore(server.address));
  return {
    orderIds: new Set([...queue.runs.values()].flat().map(({ orderId }) => orderId)),
    ledger: payments.ledger,
    fencedOff: payments.fencedOff,
    acknowledgements,
    journal: store && (await readJournal(store, queue.runs.keys(), world).finally(() => store.close())),
  };
}
