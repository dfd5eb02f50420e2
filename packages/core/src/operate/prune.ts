import { keyWriter } from "../call/steps/claim-key.ts";
import { linkTo } from "../format/chain.ts";
import { FORMAT } from "../format/node.ts";
import { encodeRecord } from "../format/record.ts";
import { runStream } from "../format/stream-name.ts";
import { RUN_FOLD } from "../log/draft.ts";
import { dropPayloads } from "../log/payload-store.ts";
import type { Replica } from "../log/replica.ts";
import { Writer } from "../log/writer.ts";
import type { RunRef } from "../ports/outcome.ts";
import { eachRun, type RunFailure } from "../query/list-runs.ts";
import { decide } from "../rules/decide.ts";
import { decideForKey, finalOutcomeOf } from "../rules/key.ts";
import { type Engine, viewOf } from "../runtime/engine.ts";
import {
  BOOLEAN,
  type Checks,
  check,
  checkOptions,
  FUNCTION,
  milliseconds,
  required,
  TEXT,
} from "../runtime/option-checks.ts";
import { RunDraft } from "../runtime/run.ts";
import { engineOf, type Runtime } from "../runtime/runtime.ts";
import type { Call } from "../state/call.ts";
import { oldestFirst, type RunState } from "../state/run.ts";

/** The options of {@link pruneRuns}. */
export interface PruneOptions {
  /**
   * How long a run must have been idle. With `runIds` or `principal` it is at least, and by default, two minutes.
   * Otherwise it is needed, and at least an hour.
   */
  olderThanMs?: number;
  /** Default: every tenant, or with `runIds` the tenant "default". */
  tenant?: string;
  /** Only these runs. */
  runIds?: readonly string[];
  /** Only runs in which this principal made a call. They go whole, with any calls of others. */
  principal?: string;
  /** Counts what would be pruned, and changes nothing. */
  dryRun?: boolean;
  /** Called for each run that was examined. */
  onRun?(run: RunRef & { pruned: boolean }): void;
}

/** What {@link pruneRuns} did, or would do. */
export interface Pruning {
  examined: number;
  pruned: number;
  /** The runs that could not be read or written. The next pruning takes them up again. */
  failures: RunFailure[];
  /** With `runIds` or `principal`: the runs that were asked for and stay. A `missing` one was never written. */
  kept?: (RunRef & { why: WhyKept })[];
}

type WhyKept = "open" | "recent" | "missing";

// A worker trusts its copy of a run for a minute, and some stores would let it append into a pruned run's gap.
const MIN_IDLE_MS = 120_000;

const isName = (name: unknown) => typeof name === "string" && name !== "";

const CHECKS: Checks<PruneOptions> = {
  olderThanMs: required(milliseconds(60 * 60 * 1000, Infinity)),
  tenant: TEXT,
  runIds: check("a list of run ids", (ids) => Array.isArray(ids) && ids.every(isName)),
  principal: check("text that is not empty", isName),
  dryRun: BOOLEAN,
  onRun: FUNCTION,
};
const ERASURE_CHECKS = { ...CHECKS, olderThanMs: milliseconds(MIN_IDLE_MS, Infinity) };

/**
 * Drops the history of idle runs that are not open. A pruned run refuses calls, and a used business key stays used.
 *
 * @example
 * await pruneRuns(runtime, { olderThanMs: 90 * 24 * 60 * 60 * 1000 });
 * const { kept } = await pruneRuns(runtime, { principal: "customer-17" });
 */
export async function pruneRuns(runtime: Runtime, options: PruneOptions): Promise<Pruning> {
  const engine = engineOf(runtime);
  const isErasure = options?.runIds !== undefined || options?.principal !== undefined;
  checkOptions("pruneRuns", options, isErasure ? ERASURE_CHECKS : CHECKS, "invalid-request");
  const { tenant, runIds, onRun } = options;
  const kept: Pruning["kept"] = [];
  const counts = { examined: 0, pruned: 0 };
  const failures = await eachRun(
    runtime,
    { tenant, runId: runIds, open: false },
    async (run) => {
      counts.examined++;
      const result = await pruneRun(engine, run, options);
      const pruned = result === "pruned";
      if (pruned) counts.pruned++;
      else if (isErasure && result !== "passed over") kept.push({ ...run, why: result });
      return { ...run, pruned };
    },
    onRun,
  );
  return { ...counts, failures, ...(isErasure && { kept }) };
}

/**
 * Prunes one run if it is due, or says why not. Closing comes first, so that no outcome can change after it is
 * noted. Every later step is safe to repeat, and the next pruning finishes one that was interrupted.
 */
async function pruneRun(
  engine: Engine,
  run: RunRef,
  options: PruneOptions,
): Promise<"pruned" | "passed over" | WhyKept> {
  const { olderThanMs = MIN_IDLE_MS, principal, dryRun } = options;
  const { journal, environment } = engine;
  const stream = runStream(run.tenant, run.runId);
  // A writer of its own keeps the closing node alone in its record, and old runs out of the cache.
  const writer = new Writer(engine, stream, RUN_FOLD);
  const { replica } = writer;
  const largePayloads = new Set<string>();
  let isChosen = principal === undefined;
  await replica.catchUp(journal, (links) => {
    for (const { node } of links) {
      if (node.payload?.chunks) largePayloads.add(node.payload.hash);
      isChosen ||= "principal" in node && node.principal === principal;
    }
  });

  function whyKept(state: RunState): WhyKept | undefined {
    if (state.updatedAt === undefined) return "missing";
    if (!decide(state, { kind: "CLOSED" }, viewOf(engine, run))) return "open";
    return Math.max(environment.now() - state.updatedAt, 0) < olderThanMs ? "recent" : undefined;
  }

  if (replica.state.retention === "pruned") {
    if (dryRun || !(await hasLeftovers(engine, replica))) return "passed over";
  } else if (!isChosen) {
    return "passed over";
  } else if (replica.state.retention === "whole") {
    const why = whyKept(replica.state);
    if (why || dryRun) return why ?? "pruned";
    const refusal = await writer.submit((draft) => {
      const late = draft.state.retention === "whole" ? whyKept(draft.state) : ("passed over" as const);
      if (!late) new RunDraft(draft, viewOf(engine, run, draft.now)).apply({ kind: "CLOSED" });
      return late;
    });
    if (refusal) return refusal;
  } else if (dryRun) {
    return "pruned";
  }

  for (const call of oldestFirst(replica.state.calls)) await noteOutcome(engine, run, call);
  await dropPayloads(journal, stream, largePayloads);
  const last = replica.cursor.next - 1;
  const head = replica.cursor.end.head as string;
  const tombstone = linkTo(null, { at: environment.now(), kind: "PRUNED", format: FORMAT, stream, last, head });
  await journal.prune(stream, last, encodeRecord(environment.randomUUID(), [tombstone]));
  return "pruned";
}

async function hasLeftovers({ journal }: Engine, { stream, cursor }: Replica<RunState>): Promise<boolean> {
  for await (const { position } of journal.read(stream, 1)) return position < cursor.next - 1;
  return false;
}

/** Keeps a used key used once its holder's log is gone. */
async function noteOutcome(engine: Engine, { tenant, runId }: RunRef, call: Call): Promise<void> {
  if (call.key === undefined) return;
  const command = {
    kind: "KEY_OUTCOME",
    holderRun: runId,
    holderCall: call.id,
    outcome: finalOutcomeOf(call),
  } as const;
  await keyWriter(engine, tenant, call.key).submit((draft) => decideForKey(draft.state, command) && draft.add(command));
}
