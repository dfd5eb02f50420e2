import type { Delivery, Order } from "../protocol.ts";
import { report } from "./report.ts";

/** A way of making payments: through Onceward, or without it. */
export interface Agent {
  /** Answers how the call ended. Anything but "succeeded" ends the delivery, and the run is delivered again. */
  pay(delivery: Delivery, order: Order): Promise<string>;
  before?(delivery: Delivery): Promise<void>;
  after?(delivery: Delivery): Promise<void>;
}

/** True if every order of the run is paid. */
export async function deliver(agent: Agent, delivery: Delivery): Promise<boolean> {
  const { runId } = delivery;

  async function pay(order: Order): Promise<boolean> {
    const { orderId } = order;
    report({ is: "calling", runId, orderId });
    const status = await agent.pay(delivery, order);
    report({ is: "answered", runId, orderId, status });
    return status === "succeeded";
  }

  await agent.before?.(delivery);
  let finished = true;
  for (const turn of delivery.turns) finished &&= (await Promise.all(turn.map(pay))).every(Boolean);
  await agent.after?.(delivery);
  return finished;
}
