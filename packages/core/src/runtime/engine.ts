import type { JournalAccess } from "../log/batch-writer.ts";
import type { PayloadCache, WriterCache } from "../log/cache.ts";
import type { Outbox } from "../log/outbox.ts";
import type { ApprovalAuthenticationPort } from "../ports/approval.ts";
import type { EventSink } from "../ports/events.ts";
import type { ConcurrencyGate } from "../ports/gate.ts";
import type { RunRef } from "../ports/outcome.ts";
import type { PolicyEvaluationPort } from "../ports/policy.ts";
import type { IdempotencyProof } from "../ports/tool.ts";
import type { Tracer } from "../ports/tracer.ts";
import type { RuleContext } from "../rules/decide.ts";
import type { BudgetState } from "../state/budget.ts";
import type { KeyState } from "../state/key.ts";
import type { RunState } from "../state/run.ts";
import type { Tickets } from "./tickets.ts";

/** The bounds of a runtime. Each is a positive integer. */
export interface Limits {
  /** A call's arguments as JSON, and likewise its facts. Default 4 MiB. */
  argumentBytes: number;
  /** Default 100 levels. */
  argumentDepth: number;
  /** A larger result reaches its caller but is not stored. Default 16 MiB. */
  resultBytes: number;
  /** Run ids, call ids, step keys, tenants, principals and actors. Default 256 bytes. */
  idBytes: number;
  /** The calls in one run, and likewise its recorded steps. Default 100,000. */
  callsPerRun: number;
  /** The deadline of each call to the journal, policy or the authenticator. Default 5 s. */
  portTimeoutMs: number;
  /** How many folded runs are kept in memory. Default 1,000. */
  cachedRuns: number;
  /** Roughly how much memory they may take. An eighth more goes to recent arguments and results. Default 32 MiB. */
  cachedBytes: number;
}

const MiB = 1024 * 1024;

export const DEFAULT_LIMITS: Limits = {
  argumentBytes: 4 * MiB,
  argumentDepth: 100,
  resultBytes: 16 * MiB,
  idBytes: 256,
  callsPerRun: 100_000,
  portTimeoutMs: 5_000,
  cachedRuns: 1_000,
  cachedBytes: 32 * MiB,
};

/** What stands behind a `Runtime`. */
export interface Engine extends JournalAccess {
  readonly id: string;
  readonly gate: ConcurrencyGate;
  readonly policy: PolicyEvaluationPort | undefined;
  readonly authenticator: ApprovalAuthenticationPort | undefined;
  /** The host's, and its tracer. */
  readonly sinks: readonly Partial<EventSink>[];
  readonly tracer: Tracer | undefined;
  readonly outbox: Outbox | undefined;
  readonly leaseMs: number;
  readonly settleMs: number;
  readonly proofs: readonly IdempotencyProof[];
  readonly limits: Limits;
  readonly writers: WriterCache<RunState>;
  readonly keyWriters: WriterCache<KeyState>;
  readonly budgetWriters: WriterCache<BudgetState>;
  readonly payloads: PayloadCache;
  readonly tickets: Tickets;
  /** Set by `drain`, for good. */
  isDraining: boolean;
  /** What ends each wait of a call that has not started. */
  readonly waits: Set<() => void>;
  callsUnderWay: number;
}

export function viewOf(engine: Engine, { tenant, runId }: RunRef, now = engine.environment.now()): RuleContext {
  const { id: runtime, tickets, leaseMs, isDraining, limits } = engine;
  return { now, tenant, runId, runtime, tickets, leaseMs, isDraining, callsPerRun: limits.callsPerRun };
}
