import { findHolder, keyWriter } from "../call/steps/claim-key.ts";
import { loadInput } from "../call/steps/load-input.ts";
import { parseInput } from "../format/digest.ts";
import type { Approver } from "../format/node.ts";
import type { RunRef } from "../ports/outcome.ts";
import { BOOLEAN, type Checks, checkOptions, FUNCTION, TEXT } from "../runtime/option-checks.ts";
import { Run } from "../runtime/run.ts";
import { engineOf, type Runtime } from "../runtime/runtime.ts";
import { type Call, hasDoubt, isFinished, isUnstarted } from "../state/call.ts";
import { isSameCall } from "../state/key.ts";
import { adviceOn, type Need, needOf } from "../state/need.ts";
import { valuesOf } from "../state/persistent-map.ts";
import { progressOf } from "../state/receipt.ts";
import { oldestFirst } from "../state/run.ts";
import { effectsToUndo } from "../state/undo.ts";
import { eachRun, type RunFailure } from "./list-runs.ts";

/** Where {@link listPending} looks. */
export interface ListPendingOptions {
  /** Default: every tenant or, with a `runId`, "default". */
  tenant?: string;
  /** Only this run. */
  runId?: string;
  /** Reads the runs that are not marked open too. Release 1 left some that need a person unmarked. */
  allRuns?: boolean;
  /** Called for each run that was read. */
  onRun?(run: RunRef): void;
}

/** A call that does not go on by itself. */
export type PendingCall = RunRef &
  Need & {
    toolCallId: string;
    tool: string;
    principal?: string;
    actionDigest: string;
    idempotencyKey: string;
    /** Why it has stopped. */
    reason: string;
    /** What a person can do about it. */
    nextStep: string;
    /** The first 160 characters of its arguments as JSON. Nobody signs from this. */
    preview: string;
    /** What went wrong with its attempt, or else why policy asks. */
    detail?: string;
    approvers?: string[];
    /** In place of `approvers`: the lists that each need one person, and who has filled them. */
    quorum?: Approver[][];
    filledBy?: (string | null)[];
    /** Why a worker threw out the last approval, while the request is open again. */
    voided?: string;
  };

const PREVIEW_LENGTH = 160;
const CHECKS: Checks<ListPendingOptions> = { tenant: TEXT, runId: TEXT, allRuns: BOOLEAN, onRun: FUNCTION };

/**
 * Lists every call that waits for a person or a worker, oldest first. Reads each open run once, and writes nothing.
 *
 * @example
 * const { items, failures } = await listPending(runtime);
 * for (const { runId, tool, reason, nextStep } of items) console.log(runId, tool, reason, nextStep);
 */
export async function listPending(
  runtime: Runtime,
  options: ListPendingOptions = {},
): Promise<{ items: PendingCall[]; failures: RunFailure[] }> {
  const engine = engineOf(runtime);
  checkOptions("listPending", options, CHECKS, "invalid-request");
  const { tenant, runId, allRuns, onRun } = options;
  const items: PendingCall[] = [];

  async function read(ref: RunRef): Promise<RunRef> {
    const run = new Run(engine, ref.tenant, ref.runId);
    const calls = await run.transact(({ state, view }) =>
      state.retention === "whole" ? oldestFirst(state.active).map((call) => ({ call, own: needOf(call, view) })) : [],
    );
    for (const { call, own } of calls) {
      const need = !own || own.kind === "unstarted" ? ((await keyNeedOf(run, call, own)) ?? own) : own;
      if (need) items.push(await describe(run, call, need));
    }
    const { undo, active } = run.lastKnown;
    const next = undo && effectsToUndo(run.lastKnown).next().value;
    // Where an undo is under way, or waits for a call, that call says so itself.
    if (next && !valuesOf(active).some((call) => hasDoubt(call) || (call.undoes !== undefined && !isFinished(call)))) {
      items.push(await describe(run, next, { kind: "unstarted", since: undo.requestedAt, undoRequest: undo.id }));
    }
    return ref;
  }

  const failures = await eachRun(runtime, { tenant, runId, open: !allRuns }, read, onRun);
  return { items: items.sort((first, second) => first.since - second.since), failures };
}

async function keyNeedOf(run: Run, call: Call, own: Need | undefined): Promise<Need | undefined> {
  if (call.key === undefined || !isUnstarted(call)) return undefined;
  const claim = await keyWriter(run.engine, run.tenant, call.key).submit(({ state }) => state);
  if (!claim || isSameCall(claim, { runId: run.runId, toolCallId: call.id })) return undefined;

  const holder = { runId: claim.runId, toolCallId: claim.toolCallId };
  const need = { kind: "key-held", since: call.sealedAt, holder } as const;
  const found = await findHolder(run, claim);
  if (found.kind === "unknown") return { ...need, blockedBy: found.blockedBy };
  if (found.kind === "missing") return { ...need, blockedBy: [{ ...holder, attempt: 0 }] };
  return own || found.kind === "running" || found.kind === "unstarted" ? undefined : { ...need, blockedBy: [] };
}

async function describe(run: Run, call: Call, need: Need): Promise<PendingCall> {
  const { id: toolCallId, tool, principal, digest: actionDigest, idempotencyKey, approval } = call;
  const args = JSON.stringify(parseInput(await loadInput(run, call)).args);
  // Cloned, because a slice would keep all the arguments alive.
  const preview =
    args.length > PREVIEW_LENGTH ? structuredClone(`${args.slice(0, PREVIEW_LENGTH - 1).toWellFormed()}…`) : args;
  const note = call.stoppedUndo?.payload ?? call.attempts.findLast(({ error }) => error)?.error ?? approval?.reason;
  const { error, reason } = await run.load(note);
  const detail = error?.message ?? reason;
  const voided = need.kind === "approval" && approval?.voided && (await run.load(approval.voided)).reason;
  return {
    ...need,
    ...adviceOn(need),
    tenant: run.tenant,
    runId: run.runId,
    toolCallId,
    tool,
    ...(principal !== undefined && { principal }),
    actionDigest,
    idempotencyKey,
    preview,
    ...(detail !== undefined && { detail }),
    ...(approval?.approvers && { approvers: [...approval.approvers] }),
    ...(approval && progressOf(approval)),
    ...(voided && { voided }),
  };
}
