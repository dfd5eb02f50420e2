import { type IncomingMessage, request } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { NotAppliedError } from "@onceward/core";
import type { Payment } from "../protocol.ts";
import { report } from "./report.ts";

// As when a client fetches a token first. It lets a pause fall between the start of a tool and its request.
const PREPARING_MS = 5;

interface Attempt {
  runId: string;
  idempotencyKey: string;
  fence: number;
  signal?: AbortSignal;
}

export type PaymentsClient = ReturnType<typeof paymentsClient>;

export function paymentsClient(url: string) {
  // Not `fetch`, which takes longer to load than most of these workers live.
  async function post(path: string, { idempotencyKey, fence, signal }: Attempt, orderId?: string) {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      const body = JSON.stringify({ reference: idempotencyKey, fence, orderId });
      request(url + path, { method: "POST", signal }, resolve)
        .on("error", reject)
        .end(body);
    });
    const body = await json(response);
    if (response.statusCode === 409) throw new NotAppliedError("The payment service has fenced this attempt off.");
    if (response.statusCode !== 200) throw new Error(`The payment service answered ${response.statusCode}.`);
    return body;
  }

  return {
    async pay(orderId: string, attempt: Attempt): Promise<Payment> {
      const { runId } = attempt;
      report({ is: "in-tool", runId, orderId });
      try {
        await sleep(PREPARING_MS);
        return (await post("/pay", attempt, orderId)) as Payment;
      } finally {
        report({ is: "tool-ended", runId, orderId });
      }
    },
    find: (attempt: Attempt) => post("/find", attempt) as Promise<Payment | null>,
  };
}
