import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { startProxy, type TcpProxy } from "@onceward-dev/services";
import type { Dice } from "../dice.ts";
import { LEASE_MS, SETTLE_MS } from "../protocol.ts";
import { WorkerProcess } from "./worker-process.ts";
import type { World } from "./world.ts";

const START_TIMEOUT_MS = 120_000;
const MOMENT_TIMEOUT_MS = 5_000;
const LONGEST_FAULT_MS = 2 * (LEASE_MS + SETTLE_MS);

export const AIMED_KILLS = "kills aimed between a payment and its reply";

export type Slot = Awaited<ReturnType<typeof openSlot>>;

/** A place for one worker after another, with its own links to the store and to the payment service. */
export async function openSlot(world: World, dice: Dice) {
  const { server, payments, faults, landings } = world;
  const paymentsLink = await startProxy(payments);
  const storeLink = server?.service && (await startProxy(server.service));
  const store = server && (storeLink ? { ...server.address, url: storeLink.url } : server.address);
  const client = randomUUID();
  const startWorker = () => new WorkerProcess(world, { store, paymentsUrl: `${paymentsLink.url}/${client}` });
  let hasKilled = false;

  /** The moment that matters most is not left to chance: the reply is held back until the worker is dead. */
  async function killAfterPayment(worker: WorkerProcess): Promise<void> {
    payments.ambushes.set(client, () => {
      if (payments.ambushes.delete(client)) faults.add(AIMED_KILLS);
      return worker.kill();
    });
    await Promise.race([worker.closed, sleep(START_TIMEOUT_MS, undefined, { ref: false })]);
    payments.ambushes.delete(client);
  }

  /** Counted in the worker's own steps and not by the clock, so that faults meet calls on a slow machine too. */
  async function randomMoment(worker: WorkerProcess): Promise<void> {
    const [step, count] = [dice.pick(["calling", "in-tool", "in-tool", "tool-ended"]), dice.between(1, 4)];
    const delayMs = dice.chance(0.3) ? 0 : dice.between(1, 20);
    await heard(worker, step, count, MOMENT_TIMEOUT_MS);
    if (delayMs > 0) await sleep(delayMs);
  }

  async function pause(worker: WorkerProcess): Promise<void> {
    const ms = dice.between(50, LONGEST_FAULT_MS);
    faults.add(ms > LEASE_MS + SETTLE_MS ? "pauses past the lease and settleMs" : "shorter pauses");
    worker.signal("SIGSTOP");
    await sleep(ms);
    worker.signal("SIGCONT");
  }

  async function cutOff(link: TcpProxy, name: string): Promise<void> {
    faults.add(`cuts from the ${name}`);
    link.refuse();
    link.cut();
    await sleep(dice.between(0, LONGEST_FAULT_MS));
    link.accept();
  }

  async function loseReply(link: TcpProxy, name: string): Promise<void> {
    void link.swallowReply().then(() => faults.add(`lost replies from the ${name}`));
  }

  const linkFaults = (link: TcpProxy, name: string) => [() => cutOff(link, name), () => loseReply(link, name)];
  const mishaps = [
    pause,
    pause,
    ...linkFaults(paymentsLink, "payment service"),
    ...(storeLink ? linkFaults(storeLink, "store") : []),
  ];

  async function liveAtRandom(worker: WorkerProcess): Promise<void> {
    await heard(worker, "ready", 1, START_TIMEOUT_MS);
    if (dice.chance(0.4)) {
      await randomMoment(worker);
      await dice.pick(mishaps)(worker);
    }
    await randomMoment(worker);
  }

  return {
    startWorker,

    /** One worker's life: it starts, may meet a mishap and work on, and is killed. */
    async killOne(): Promise<void> {
      const worker = startWorker();
      await (hasKilled ? liveAtRandom(worker) : killAfterPayment(worker));
      hasKilled = true;
      const paid = new Set(payments.ledger.map(({ orderId }) => orderId));
      await worker.kill();
      faults.add("kills");
      landings.add(worker.calls.mostDelicate(paid));
    },

    close: () => Promise.all([paymentsLink.stop(), storeLink?.stop()]),
  };
}

/** Waits until the worker has reported this `count` times, or has died, or the time is up. */
function heard(worker: WorkerProcess, report: string, count: number, timeoutMs: number): Promise<void> {
  return new Promise((resolve) => {
    let left = count;
    const hear = () => --left === 0 && end();
    const timer = setTimeout(end, timeoutMs);
    function end() {
      clearTimeout(timer);
      worker.off(report, hear);
      resolve();
    }
    worker.on(report, hear);
    void worker.closed.then(end);
  });
}
