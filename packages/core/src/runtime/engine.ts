import type { ApprovalAuthenticationPort } from "../control/approval.ts";
import type { ConcurrencyGate } from "../control/concurrency.ts";
import type { EventSink } from "../control/event-sink.ts";
import type { IdempotencyProof } from "../control/idempotency-proof.ts";
import type { PolicyEvaluationPort } from "../control/policy.ts";
import type { JournalAccess } from "../journal/writer.ts";
import type { WriterCache } from "../journal/writer-cache.ts";
import type { DecisionContext } from "../trajectory/decide.ts";
import type { Ticket } from "../trajectory/liveness.ts";
import type { RunState } from "../trajectory/run-state.ts";
import type { Limits } from "./limits.ts";

/** What stands behind a `Runtime`. */
export interface Engine extends JournalAccess {
  readonly id: string;
  readonly gate: ConcurrencyGate;
  readonly policy: PolicyEvaluationPort | undefined;
  readonly authenticator: ApprovalAuthenticationPort | undefined;
  readonly events: EventSink | undefined;
  readonly leaseMs: number;
  readonly settleMs: number;
  readonly proofs: readonly IdempotencyProof[];
  readonly limits: Limits;
  readonly writers: WriterCache<RunState>;
  readonly tickets: Map<number, Ticket>;
  lastTicket: number;
  /** The latest attempts whose result could not be recorded, and has been given up. */
  readonly lostResults: Ticket[];
  /** Set by `drain`, for good. */
  isDraining: boolean;
  /** What ends each wait of a call that has not started. */
  readonly waits: Set<() => void>;
  callsUnderWay: number;
}

export function viewOf(engine: Engine, runId: string, now = engine.environment.now()): DecisionContext {
  return { now, runId, runtime: engine.id, tickets: engine.tickets, callsPerRun: engine.limits.callsPerRun };
}
