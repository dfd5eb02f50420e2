import {
  type ApprovalRequest,
  type CallDetails,
  callTool,
  NotAppliedError,
  type Outcome,
  OutcomeError,
  type Trajectory,
} from "@onceward/core";
import { isWrite, requestApproval } from "@onceward/core/adapter";
import { BYPASSED, bypassedOutcome, closeBypassed, findCall } from "./bypassed-calls.ts";
import { asCoreExecute, type Execute, type ToolTraits } from "./core-tools.ts";
import { journalId } from "./digest.ts";
import { keepErrorResult, keptErrorResult } from "./error-results.ts";
import { checkedDigestOf, type NativeCall, sealedArgs, withParsedInput } from "./native-call.ts";
import { asCall, haltEnclosingTool, insideCall, releaseEnclosingTool } from "./nesting.ts";
import { noteOn, noteOnFound } from "./notes.ts";
import type { RunOptions } from "./options.ts";
import { ReadRetries } from "./read-retries.ts";
import type { StepLog } from "./step-log.ts";
import { undoneError } from "./undone.ts";
import { decodeValue } from "./values.ts";

/** What the framework does next: pass the result on, show the model the error, or stop the loop. */
export type Answer =
  | { is: "result"; result: unknown; replayed: boolean }
  | { is: "error"; error: OutcomeError }
  | { is: "halt"; error: unknown };

interface Surroundings extends RunOptions {
  waitMs?: number | undefined;
  steps: Pick<StepLog<unknown>, "hasHandled" | "seenBefore">;
  traitsOf(tool: string): ToolTraits;
}

/** What happened inside the tool, if it ran here. */
interface LiveRun {
  started?: boolean;
  returned?: { result: unknown };
  innerHalt?: { error: unknown };
}

/** One agent's calls in a run, and what its next step has to know about them. */
export class ToolCalls {
  readonly #trajectory: Trajectory;
  readonly #around: Surroundings;
  readonly #running = new Set<Promise<unknown>>();
  /** The calls that are accounted for, each with its note for the model, if it has one. */
  readonly #notes = new Map<string, string | undefined>();
  /** The calls that succeeded elsewhere: in an earlier request, in recovery or on an operator's word. */
  readonly #foundSucceeded = new Map<string, string | undefined>();
  readonly #halts = new Map<string, unknown>();
  readonly #reads: ReadRetries;

  constructor(trajectory: Trajectory, surroundings: Surroundings) {
    this.#trajectory = trajectory;
    this.#around = surroundings;
    this.#reads = new ReadRetries(trajectory);
  }

  /** The request that the call is waiting on, if it has to pause. Starts nothing. */
  async approvalFor(call: NativeCall): Promise<ApprovalRequest | undefined> {
    if (await this.#bypassed(call.id)) return undefined;
    const { args } = await sealedArgs(this.#trajectory, call);
    const options = await this.#optionsFor(call);
    const { toolCallId } = options;
    const request = await requestApproval(this.#trajectory, withParsedInput(call), args, options);
    if (request) haltEnclosingTool(call.id, new OutcomeError({ status: "awaiting-approval", request, toolCallId }));
    return request;
  }

  /** Never rejects: a journal that cannot be reached is a halt. */
  async run(call: NativeCall, execute: Execute): Promise<Answer> {
    this.#halts.delete(call.id);
    releaseEnclosingTool(call.id);
    const live: LiveRun = {};
    const running = this.#reads.run(call, async (id) => ({
      outcome: await this.#call({ ...call, id }, execute, live),
      ranHere: live.started === true,
    }));
    this.#running.add(running);
    try {
      return await this.#answer(call, await running, live);
    } catch (error) {
      this.#halt(call.id, error);
      return { is: "halt", error };
    } finally {
      this.#running.delete(running);
    }
  }

  /** Runs an unguarded tool. If a guarded call inside it halts, this rejects, and so does the agent's next step. */
  enclose<Result>(id: string, work: () => Result): Promise<Awaited<Result>> {
    this.#halts.delete(id);
    return insideCall(id, work, (error) => this.#halt(id, error));
  }

  /** The host tells the model itself what became of this call, so it neither halts the next step nor is closed. */
  accountFor(id: string, note?: string): void {
    this.#halts.delete(id);
    this.#notes.set(id, note);
  }

  /** Sees to it that a call which has not started never does. Throws a halt if it is running or unknown. */
  async close(id: string): Promise<void> {
    await closeBypassed(this.#trajectory, id);
  }

  /** Resolves once the calls that are running now have ended. Each has its own time limit. */
  async settled(): Promise<void> {
    await Promise.allSettled(this.#running);
  }

  /** Whether this call got its result from here. */
  hasAnswered(id: string): boolean {
    return this.#notes.has(id);
  }

  /** What the model should be told beside this call's result. */
  noteOn(id: string): string | undefined {
    return this.#notes.get(id) ?? this.#foundSucceeded.get(id);
  }

  /** What the model should be told beside an error that a stored history holds for this call. */
  correctionOn(id: string): string | undefined {
    if (!this.#foundSucceeded.has(id)) return undefined;
    return ["This action has taken effect, whatever follows. Do not repeat it.", this.#foundSucceeded.get(id)]
      .join(" ")
      .trim();
  }

  find(id: string): Promise<CallDetails | undefined> {
    return findCall(this.#trajectory, id);
  }

  /** Comes before the model sees these calls' results. Throws a halt that the framework made into a tool error. */
  async review(ids: string[]): Promise<void> {
    const halted = ids.filter((id) => this.#halts.has(id)).map((id) => this.#halts.get(id));
    // A halt is thrown once. After that the journal is asked, since its cause may have gone.
    for (const id of ids) this.#halts.delete(id);
    if (halted.length > 0) throw halted[0];
    for (const id of ids) {
      if (this.#notes.has(id)) continue;
      await this.#reads.markSeen(id);
      const succeeded = await closeBypassed(this.#trajectory, id);
      if (succeeded) this.#foundSucceeded.set(id, noteOnFound(id, succeeded));
      releaseEnclosingTool(id);
    }
  }

  /** Comes before a recorded reply is replayed. Throws if one of these calls, which led to it or follow from it, is undone. */
  async refuseUndone(ids: string[]): Promise<void> {
    const calls = await Promise.all(ids.map((id) => this.find(id)));
    const undone = calls.find((call) => call?.undone);
    if (undone) throw undoneError(undone.toolCallId);
  }

  #halt(id: string, error: unknown): void {
    this.#halts.set(id, error);
    haltEnclosingTool(id, error);
  }

  async #optionsFor({ id, tool }: NativeCall) {
    const { facts, steps, traitsOf } = this.#around;
    const seen = traitsOf(tool.name).repeatWhenSeen ? (await steps.seenBefore(id)).map(journalId) : undefined;
    return { toolCallId: journalId(id), facts, seen };
  }

  #bypassed(id: string): Promise<Outcome | undefined> {
    return bypassedOutcome(this.#trajectory, id, this.#around.steps.hasHandled(id));
  }

  async #answer({ id, tool }: NativeCall, outcome: Outcome, { returned, innerHalt }: LiveRun): Promise<Answer> {
    if (halts(outcome)) throw new OutcomeError(outcome as OutcomeError["outcome"]);
    if (innerHalt) throw innerHalt.error;
    const handBack = (result: unknown, replayed: boolean): Answer => {
      const { runId } = this.#trajectory;
      if (replayed) this.#around.onReplay?.({ type: "result", runId, toolCallId: id, tool: tool.name });
      return { is: "result", result, replayed };
    };

    if (outcome.status === "succeeded") {
      if (outcome.undone) throw undoneError(id);
      const isLive = returned !== undefined && !outcome.replayed;
      this.#notes.set(id, noteOn({ ...outcome, resultOmitted: outcome.resultOmitted && !isLive }));
      return handBack(isLive ? returned.result : decodeValue(outcome.result), !isLive);
    }
    const { isError } = this.#around.traitsOf(tool.name);
    if (outcome.status === "failed" && isError) {
      const result = returned ? returned.result : await keptErrorResult(this.#trajectory, id);
      if (result !== undefined && isError(result)) return handBack(result, !returned);
    }
    return { is: "error", error: new OutcomeError(outcome) };
  }

  async #call(call: NativeCall, execute: Execute, live: LiveRun): Promise<Outcome> {
    const trajectory = this.#trajectory;
    const bypassed = await this.#bypassed(call.id);
    if (bypassed) return bypassed;
    const sealed = await sealedArgs(trajectory, call);
    const options = { ...(await this.#optionsFor(call)), waitMs: this.#around.waitMs };
    const traits = this.#around.traitsOf(call.tool.name);
    const { signal: hostSignal } = call;
    hostSignal?.throwIfAborted();
    const stop = new AbortController();
    const forward = () => stop.abort(hostSignal?.reason);
    const detach = () => hostSignal?.removeEventListener("abort", forward);
    hostSignal?.addEventListener("abort", forward);

    const work: Execute = async (args, context) => {
      // Frameworks abort when a sibling fails or a client leaves, and that would make a healthy write unknown.
      if (isWrite(call.tool.effect)) detach();
      // The run is now known up to the call's start, so this sees a mark that the first check was too early for.
      if (await bypassedOutcome(trajectory, call.id, true)) throw new NotAppliedError(BYPASSED);
      live.started = true;
      const result = await asCall(call.id, () => execute(call.parsed === undefined ? undefined : args, context));
      live.returned = { result };
      if (traits.isError?.(result)) await keepErrorResult(trajectory, call.id, result);
      return result;
    };
    const run = asCoreExecute(work, traits, (error) => Object.assign(live, { innerHalt: { error } }));
    const stoppable: Execute = (args, context) =>
      run(args, { ...context, signal: AbortSignal.any([context.signal, hostSignal as AbortSignal]) });
    const ask = (args: unknown, checkedDigest?: string) => {
      const tool = { ...withParsedInput(call), execute: traits.stoppable && hostSignal ? stoppable : run };
      return callTool(trajectory, tool, args, { ...options, checkedDigest, signal: stop.signal });
    };

    try {
      let { args } = sealed;
      let outcome = await ask(args);
      // The first release sealed a repaired call as the model wrote it.
      if (outcome.status === "conflict" && sealed.wasSealed) {
        args = call.received;
        outcome = await ask(args);
      }
      const mayBeEdited = outcome.status === "in-progress" && call.tool.callerChecks;
      const checkedDigest = mayBeEdited ? await checkedDigestOf(trajectory, call) : undefined;
      return checkedDigest ? await ask(args, checkedDigest) : outcome;
    } finally {
      detach();
    }
  }
}

/** Only a final outcome may reach the model: it would work around any other, and a restart would then run both. */
function halts(outcome: Outcome): boolean {
  if (outcome.status === "denied") return outcome.retryable;
  return ["blocked", "in-progress", "unrecorded", "awaiting-approval"].includes(outcome.status);
}
