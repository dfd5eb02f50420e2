import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import type { Dice } from "../dice.ts";
import { LEASE_MS, type Payment } from "../protocol.ts";

/** `reference` is only something to look a payment up by. The same one twice pays twice. */
export interface PaymentRequest {
  reference: string;
  fence: number;
  orderId: string;
}

export type PaymentService = Awaited<ReturnType<typeof startPaymentService>>;

/**
 * A provider that never deduplicates, and goes on with a request whose client has died.
 *
 * Its one defence is the fence: once a lookup has found nothing, the attempts up to that lookup's are refused. Nothing
 * else can stop a worker that was frozen, just before its request, for longer than its lease and `settleMs`.
 */
export async function startPaymentService(dice: Dice) {
  const ledger: Payment[] = [];
  const fencedOff: PaymentRequest[] = [];
  const byReference = new Map<string, Payment>();
  const ambushes = new Map<string, () => Promise<void>>();
  const fences = new Map<string, number>();

  async function pay(request: PaymentRequest, client: string): Promise<[number, unknown]> {
    const { reference, fence, orderId } = request;
    // A few take long enough to need heartbeats.
    await sleep(dice.between(0, dice.chance(0.02) ? LEASE_MS : 15));
    if (fence <= (fences.get(reference) ?? 0)) {
      fencedOff.push(request);
      return [409, null];
    }
    const payment = { orderId, paymentId: randomUUID() };
    ledger.push(payment);
    byReference.set(reference, payment);
    await ambushes.get(client)?.();
    await sleep(dice.between(0, 15));
    return dice.chance(0.02) ? [500, null] : [200, payment];
  }

  function find({ reference, fence }: PaymentRequest): [number, unknown] {
    const payment = byReference.get(reference);
    if (!payment) fences.set(reference, Math.max(fence, fences.get(reference) ?? 0));
    return [200, payment ?? null];
  }

  const server = createServer(async (incoming, response) => {
    const request = (await json(incoming).catch(() => undefined)) as PaymentRequest | undefined;
    if (!request) return void response.destroy();
    const [, client = "", action] = String(incoming.url).split("/");
    const [status, body] = action === "pay" ? await pay(request, client) : find(request);
    response.writeHead(status).end(JSON.stringify(body));
  });
  const host = "127.0.0.1";
  await once(server.listen(0, host), "listening");
  const { port } = server.address() as AddressInfo;

  return {
    url: `http://${host}:${port}`,
    host,
    port,
    ledger,
    fencedOff,
    /** Under a client's name, the first part of its path: what happens after each of its payments, before the reply. */
    ambushes,
    stop: () => void server.close().closeAllConnections(),
  };
}
