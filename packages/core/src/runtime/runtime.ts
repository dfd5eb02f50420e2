import { OncewardError } from "../errors/onceward-error.ts";
import { PayloadCache, WriterCache } from "../log/cache.ts";
import { journalClient } from "../log/journal-client.ts";
import { Outbox } from "../log/outbox.ts";
import type { ApprovalAuthenticationPort } from "../ports/approval.ts";
import type { EventSink } from "../ports/events.ts";
import type { Journal, Store } from "../ports/journal.ts";
import type { PolicyEvaluationPort } from "../ports/policy.ts";
import type { IdempotencyProof } from "../ports/tool.ts";
import type { Tracer } from "../ports/tracer.ts";
import { type Environment, systemEnvironment } from "../time/environment.ts";
import { ignoringErrors } from "./emit-events.ts";
import { DEFAULT_LIMITS, type Engine, type Limits } from "./engine.ts";
import {
  AUTHENTICATOR,
  type Checks,
  COUNT,
  check,
  checkOptions,
  hasMethods,
  isObject,
  milliseconds,
  RECORD,
  required,
} from "./option-checks.ts";
import { Tickets } from "./tickets.ts";

/** What {@link createRuntime} takes. */
export interface RuntimeOptions {
  store: Store;
  /** Without one, reads are allowed and writes are denied. */
  policy?: PolicyEvaluationPort;
  /** Needed to submit an approval, and to start an approved call. */
  authenticator?: ApprovalAuthenticationPort;
  events?: EventSink;
  /** Wraps each call, as `openTelemetry()` from `@onceward/otel` does. */
  tracer?: Tracer;
  /**
   * Marks an outbox before each change to a call that waits, so that a worker hears of it at once and misses none.
   * With "if-watched", only on a store that a worker has watched. Default false.
   */
  notices?: boolean | "if-watched";
  /** How long a silent worker is taken to be alive. Default 15 s. */
  leaseMs?: number;
  /** How long a request may still reach its provider after its lease has ended. Default 30 s. */
  settleMs?: number;
  /** Each lets one `IDEMPOTENT_WRITE` be retried while its outcome is unknown. */
  idempotencyProofs?: readonly IdempotencyProof[];
  limits?: Partial<Limits>;
  /** The clock, timers and randomness. Default: the system's. */
  environment?: Environment;
}

/** One worker's handle on a store. Make one for each process, and share it. To shut down, `drain` it and close the store. */
export interface Runtime {
  /** Random, and recorded with each attempt that this runtime starts. */
  readonly id: string;
}

// A registered symbol, so that a runtime still works when a process has loaded core twice.
const ENGINE = Symbol.for("onceward.engine");

const RUNTIME_CHECKS: Checks<RuntimeOptions> = {
  store: required(check("a store, such as sqliteStore({ path }) or memoryStore()", isStore)),
  policy: check("a policy, such as policy(id, version, rule) or allowAll", (port) => hasMethods(port, "evaluate")),
  authenticator: AUTHENTICATOR,
  events: check("an object with an emit method", (port) => hasMethods(port, "emit")),
  tracer: check("a tracer, such as openTelemetry()", (port) => hasMethods(port, "call")),
  notices: check('true, false or "if-watched"', (value) => typeof value === "boolean" || value === "if-watched"),
  leaseMs: milliseconds(1),
  settleMs: milliseconds(0),
  idempotencyProofs: check("a list of what proveIdempotent returns", (all) => Array.isArray(all) && all.every(isProof)),
  limits: RECORD,
  environment: check("an Environment", (given) => hasMethods(given, "now", "setTimer", "randomUUID")),
};
const LIMIT_CHECKS = Object.fromEntries(Object.keys(DEFAULT_LIMITS).map((name) => [name, COUNT]));

/**
 * Binds a store to a policy. Does no I/O. Throws `invalid-config` for an option that is unknown or out of range.
 *
 * @example
 * const runtime = createRuntime({ store: sqliteStore({ path: "agent.db" }), policy: allowAll });
 */
export function createRuntime(options: RuntimeOptions): Runtime {
  checkOptions("createRuntime", options, RUNTIME_CHECKS, "invalid-config");
  checkOptions("limits", options.limits ?? {}, LIMIT_CHECKS, "invalid-config");
  const { store, tracer, notices, environment = systemEnvironment } = options;
  const givenLimits = Object.entries(options.limits ?? {}).filter(([, limit]) => limit !== undefined);
  const limits: Limits = { ...DEFAULT_LIMITS, ...Object.fromEntries(givenLimits) };
  const timeoutMs = limits.portTimeoutMs;

  const engine: Engine = {
    id: environment.randomUUID(),
    environment,
    journal: journalClient(store.journal, environment, { timeoutMs, background: false }),
    backgroundJournal: journalClient(store.journal, environment, { timeoutMs, background: true }),
    gate: store.gate,
    policy: options.policy,
    authenticator: options.authenticator,
    sinks: [options.events ?? [], tracer ?? []].flat(),
    tracer,
    outbox: notices ? new Outbox(notices === true) : undefined,
    leaseMs: options.leaseMs ?? 15_000,
    settleMs: options.settleMs ?? 30_000,
    proofs: (options.idempotencyProofs ?? []).map((proof) => ({ ...proof })),
    limits,
    writers: new WriterCache(limits),
    keyWriters: new WriterCache(limits),
    budgetWriters: new WriterCache(limits),
    payloads: new PayloadCache(limits.cachedBytes / 8),
    tickets: new Tickets(),
    isDraining: false,
    waits: new Set(),
    callsUnderWay: 0,
  };
  const runtime = Object.freeze(Object.defineProperty({ id: engine.id }, ENGINE, { value: engine }));
  if (tracer) void ignoringErrors(() => tracer.attach?.(runtime));
  return runtime;
}

export function engineOf(runtime: Runtime): Engine {
  const engine = (runtime as { [ENGINE]?: Engine } | undefined)?.[ENGINE];
  if (engine) return engine;
  throw new OncewardError("invalid-request", "This is not a runtime. Pass what createRuntime returned.");
}

function isStore(store: unknown): boolean {
  return (
    isObject(store) && hasMethods(store.journal, "append", "read", "list", "prune") && hasMethods(store.gate, "acquire")
  );
}

function isProof(proof: unknown): boolean {
  return (
    isObject(proof) &&
    proof.format === "onceward.idempotency-proof/1" &&
    typeof proof.tool === "string" &&
    typeof proof.toolVersion === "string" &&
    COUNT.accepts(proof.keyWindowMs)
  );
}

/** The clock that a runtime runs on, for work that has to keep time with it. */
export function environmentOf(runtime: Runtime): Environment {
  return engineOf(runtime).environment;
}

/** A runtime's journal, with its deadlines and retries, for streams of your own. Never append to a run through it. */
export function journalOf(runtime: Runtime): Journal {
  return engineOf(runtime).journal;
}
