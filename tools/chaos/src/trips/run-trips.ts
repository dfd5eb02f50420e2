import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { createRuntime, inspectBudget } from "@onceward/core";
import { dice } from "../dice.ts";
import { openStore } from "../open-store.ts";
import type { StoreAddress } from "../protocol.ts";
import { startPaymentService } from "../world/payment-service.ts";
import { STORE_SERVERS } from "../world/store-server.ts";
import { BUDGET, bookingId, ITEMS, isCalledOff, refundId, type TripSettings } from "./plan.ts";

const WORKER = fileURLToPath(new URL("../../dist/trip-worker.js", import.meta.url));
const WORKERS = 3;
const DEADLINE_MS = 8 * 60_000;

export interface TripsResult {
  limit: number;
  bookings: number;
  refunds: number;
  /** Each after the service had taken the request, and before its reply. */
  kills: { booking: number; undoing: number };
  violations: string[];
}

/** Real workers race for a budget that covers half of their bookings, and are killed while they book and undo. */
export async function runTrips(store: StoreAddress["kind"], count: number, seed: string): Promise<TripsResult> {
  const [server, service] = await Promise.all([STORE_SERVERS[store](), startPaymentService(dice(seed))]);
  const trips = Array.from({ length: count }, (_, trip) => trip);
  const limit = count;
  const kills = { booking: 0, undoing: 0 };
  const violations: string[] = [];
  const signal = AbortSignal.timeout(DEADLINE_MS);
  const throws = dice(`${seed} kills`);

  async function keepWorking(slot: number): Promise<void> {
    const name = `worker-${slot}`;
    const own = trips.filter((trip) => trip % WORKERS === slot);
    const settings: TripSettings = { store: server.address, paymentsUrl: `${service.url}/${name}`, trips: own, limit };
    while (!signal.aborted) {
      const worker = spawn(process.execPath, [WORKER, JSON.stringify(settings)], {
        stdio: ["ignore", "ignore", "inherit"],
        env: {},
        signal,
      });
      const exited = once(worker, "exit");
      service.ambushes.set(name, async () => {
        const moment = service.ledger.at(-1)?.orderId.endsWith("/refund") ? "undoing" : "booking";
        // The first of each is certain, so that no run misses that moment by chance.
        if (worker.killed || (kills[moment] > 0 && !throws.chance(moment === "undoing" ? 0.5 : 0.1))) return;
        if (worker.kill("SIGKILL")) kills[moment]++;
        await exited.catch(() => {});
      });
      const [code] = await exited.catch(() => [null]);
      if (code) violations.push(`A worker exited with ${code}.`);
      if (code !== null) return;
    }
    violations.push("The trips did not end.");
  }

  try {
    await Promise.all(Array.from({ length: WORKERS }, (_, slot) => keepWorking(slot)));
    const ledger = service.ledger.map(({ orderId }) => orderId);
    const bookings = ledger.filter((orderId) => !orderId.endsWith("/refund")).length;
    const opened = await openStore(server.address);
    const { spent } = await inspectBudget(createRuntime({ store: opened }), BUDGET).finally(opened.close);
    if (bookings !== limit || spent !== limit)
      violations.push(`A budget of ${limit} paid for ${bookings} bookings, and counts ${spent}.`);
    violations.push(...trips.flatMap((trip) => faultIn(trip, ledger) ?? []));
    return { limit, bookings, refunds: ledger.length - bookings, kills, violations };
  } finally {
    service.stop();
    await server.stop();
  }
}

/** A trip's payments must be its bookings, once each, and if it is called off their refunds in reverse. */
function faultIn(trip: number, ledger: string[]): string | undefined {
  const paid = ledger.filter((orderId) => orderId.startsWith(`${trip}/`));
  const booked = ITEMS.map((item) => bookingId(trip, item)).filter((booking) => paid.includes(booking));
  const due = isCalledOff(trip) ? [...booked, ...booked.toReversed().map(refundId)] : booked;
  return paid.join() === due.join() ? undefined : `Trip ${trip} has the payments ${paid.join(", ")}.`;
}

export function describeTrips({ limit, bookings, refunds, kills, violations }: TripsResult): string {
  const figures = `${bookings} bookings under a budget of ${limit}, and ${refunds} refunds. Killed ${kills.booking} workers while booking and ${kills.undoing} while undoing.`;
  return [`Trips: ${figures}`, ...violations, violations.length > 0 ? "FAILED" : "Passed"].join("\n");
}
