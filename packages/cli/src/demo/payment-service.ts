import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";

export interface Refund {
  orderId: string;
  cents: number;
  note: string;
}

export interface Payment extends Refund {
  /** The caller's own, to look the payment up by. The service does not deduplicate on it. */
  reference?: string;
}

export interface PaymentService {
  url: string;
  /** The ledger's entries for an order. */
  paymentsFor(orderId: string): Payment[];
  /** Runs `interrupt` once, after the next payment is in the ledger and before its reply is sent. */
  afterNextPayment(interrupt: () => Promise<void>): void;
  close(): void;
}

/** A provider on loopback that knows nothing of Onceward, and pays whatever it is asked to. */
export async function startPaymentService(): Promise<PaymentService> {
  const ledger: Payment[] = [];
  const interrupts: (() => Promise<void>)[] = [];
  const app = new Hono()
    .post("/payments", async (context) => {
      const payment = await context.req.json<Payment>();
      ledger.push(payment);
      await interrupts.shift()?.();
      return context.json(payment);
    })
    .get("/payments/:reference", (context) =>
      context.json(ledger.find(({ reference }) => reference === context.req.param("reference")) ?? null),
    );

  const server = createServer(getRequestListener(app.fetch)).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    paymentsFor: (orderId) => ledger.filter((payment) => payment.orderId === orderId),
    afterNextPayment: (interrupt) => void interrupts.push(interrupt),
    close: () => server.close().closeAllConnections(),
  };
}
