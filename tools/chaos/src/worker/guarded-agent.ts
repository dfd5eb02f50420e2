import {
  allowAll,
  callTool,
  createRuntime,
  defineTool,
  inspect,
  isOncewardError,
  type Outcome,
  openTrajectory,
  recover,
  resume,
  type Store,
  type ToolDefinition,
} from "@onceward/core";
import { LEASE_MS, type Order, type Payment, SETTLE_MS } from "../protocol.ts";
import type { Agent } from "./agent.ts";
import type { PaymentsClient } from "./payments-client.ts";
import { report } from "./report.ts";

// Short, so that a worker spends its life working and not waiting for a dead one's lease.
const WAIT_MS = 100;

/** Uses Onceward as an application would. The tools are non-idempotent writes, each with a reconciler. */
export function guardedAgent(store: Store, payments: PaymentsClient): Agent {
  const runtime = createRuntime({ store, policy: allowAll, leaseMs: LEASE_MS, settleMs: SETTLE_MS });
  const toolsByKind = paymentTools(payments);
  const tools = Object.values(toolsByKind);

  return {
    async before({ sweeps }) {
      const recovery = sweeps ? await unlessUnavailable(recover(runtime, { tools })) : undefined;
      for (const run of recovery?.runs ?? []) acknowledge(run.runId, run.outcomes);
      for (const { error } of recovery?.failures ?? []) await unlessUnavailable(Promise.reject(error));
    },

    async pay({ runId, deliveryId, newCallIds }, order) {
      const toolCallId = newCallIds ? `${order.orderId}/${deliveryId}` : order.orderId;
      const options = { toolCallId, waitMs: WAIT_MS };
      const outcome = await unlessUnavailable(
        callTool(openTrajectory(runtime, runId), toolsByKind[order.tool], order, options),
      );
      if (!outcome) return "store-unavailable";
      acknowledge(runId, [outcome]);
      const blocker = outcome.status === "blocked" ? outcome.blockedBy[0] : undefined;
      if (blocker) {
        report({ is: "resuming", runId, orderId: order.orderId });
        const resumed = await unlessUnavailable(resume(openTrajectory(runtime, blocker.runId), { tools }));
        acknowledge(blocker.runId, resumed?.outcomes ?? []);
      }
      return outcome.status;
    },

    async after({ runId }) {
      const head = (await unlessUnavailable(inspect(openTrajectory(runtime, runId))))?.head;
      if (head) report({ is: "head", runId, head });
    },
  };
}

function paymentTools(payments: PaymentsClient) {
  const tool = (name: Order["tool"], options: Partial<ToolDefinition<Order, Payment>> = {}) =>
    defineTool<Order, Payment>({
      name,
      effect: "NON_IDEMPOTENT_WRITE",
      execute: ({ orderId }, context) => payments.pay(orderId, context),
      async reconcile(_order, context) {
        const result = await payments.find(context);
        return result ? { status: "applied", result } : { status: "not-applied" };
      },
      ...options,
    });
  return {
    plain: tool("plain"),
    keyed: tool("keyed", { key: ({ orderId }) => orderId }),
    gated: tool("gated", { concurrency: { resource: ({ account }) => account, mode: "exclusive" } }),
  };
}

function acknowledge(runId: string, outcomes: Outcome[]): void {
  for (const outcome of outcomes) {
    if (outcome.status !== "succeeded") continue;
    const { toolCallId, replayed, result } = outcome;
    const acknowledgement = { ...(result as Payment), runId, toolCallId, replayed, at: Date.now() };
    report({ is: "acknowledged", acknowledgement });
  }
}

/** A store that is out of reach is expected here. Any other error ends the worker, and fails the run. */
async function unlessUnavailable<T>(work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (!isOncewardError(error, "store-unavailable")) throw error;
    return undefined;
  }
}
