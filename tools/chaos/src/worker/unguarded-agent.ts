import type { Agent } from "./agent.ts";
import type { PaymentsClient } from "./payments-client.ts";
import { report } from "./report.ts";

/** The control: it pays whatever it is given. */
export function unguardedAgent(payments: PaymentsClient): Agent {
  return {
    async pay({ runId }, { orderId }) {
      const attempt = { runId, idempotencyKey: orderId, fence: 1 };
      const payment = await payments.pay(orderId, attempt).catch(() => undefined);
      if (!payment) return "failed";
      const acknowledgement = { ...payment, runId, toolCallId: orderId, replayed: false, at: Date.now() };
      report({ is: "acknowledged", acknowledgement });
      return "succeeded";
    },
  };
}
