import { isDeepStrictEqual } from "node:util";
import { type Acknowledgement, type Payment, SETTLE_MS } from "../protocol.ts";
import type { PaymentRequest } from "../world/payment-service.ts";
import { callKey, type JournalEvidence } from "./read-journal.ts";

export interface Evidence {
  orderIds: Set<string>;
  ledger: Payment[];
  fencedOff: PaymentRequest[];
  acknowledgements: Acknowledgement[];
  /** Missing for the unguarded control. */
  journal?: JournalEvidence;
}

/** By kind, a line for each violation. */
export function judge({ orderIds, ledger, fencedOff, acknowledgements, journal }: Evidence) {
  const paymentsOf = new Map([...orderIds].map((orderId): [string, string[]] => [orderId, []]));
  for (const { orderId, paymentId } of ledger) paymentsOf.get(orderId)?.push(paymentId);
  const orders = [...paymentsOf];
  const runs = [...(journal?.runs ?? [])];

  return {
    "duplicate effects": orders.flatMap(([id, { length }]) => (length > 1 ? `${id} was paid ${length} times` : [])),
    "unpaid orders": orders.flatMap(([id, { length }]) => (length === 0 ? `${id} was never paid` : [])),
    "lost results": acknowledgements.flatMap((given) => {
      const inLedger = paymentsOf.get(given.orderId)?.includes(given.paymentId);
      const problem = inLedger ? journal && lossOf(given, journal) : "the ledger has no such payment";
      return problem ? `${callKey(given)} was acknowledged with ${given.paymentId}, but ${problem}` : [];
    }),
    "broken runs": runs.flatMap(([id, run]) => (run instanceof Error ? `${id}: ${run.message}` : [])),
    "runs not READY": runs.flatMap(([id, run]) =>
      run instanceof Error || run.status === "READY" ? [] : `${id} is ${run.status}`,
    ),
    "early retries": fencedOff.flatMap((request) =>
      journal && wasRetriedEarly(request, journal)
        ? `only the fence kept ${request.orderId} from being paid twice`
        : [],
    ),
  };
}

function lossOf(given: Acknowledgement, { calls }: JournalEvidence): string | undefined {
  const { orderId, paymentId } = given;
  const call = calls.get(callKey(given));
  if (!call || call instanceof Error) return `the journal cannot show the call: ${call?.message}`;
  if (!isDeepStrictEqual(call.result, { orderId, paymentId })) {
    return `the journal has it ${call.status} with ${JSON.stringify(call.result)}`;
  }
  // A reconciler would find the same payment again, and so hide a record that had been lost.
  const wasRecorded = call.attempts.some(
    ({ status, endedAt = Infinity }) => status === "applied" && endedAt <= given.at,
  );
  return given.replayed || wasRecorded ? undefined : "the journal learnt of it only later";
}

/** The fence is there for a request that outlives its lease and `settleMs`. It must not cover for a hasty retry. */
function wasRetriedEarly({ reference, fence }: PaymentRequest, { runs }: JournalEvidence): boolean {
  const receipts = [...runs.values()].flatMap((run) => (run instanceof Error ? [] : run.receipts));
  const [fenced, next] =
    receipts.find(({ idempotencyKey }) => idempotencyKey === reference)?.attempts.slice(fence - 1) ?? [];
  return fenced !== undefined && next !== undefined && next.startedAt < fenced.leaseExpiresAt + SETTLE_MS;
}
