import {
  type ApprovalRequest,
  type CallDetails,
  type CallOptions,
  callTool,
  type Outcome,
  OutcomeError,
  type Tool,
  type Trajectory,
} from "@onceward/core";
import { requestApproval } from "@onceward/core/adapter";
import { bypassedOutcome, closeBypassed, findCall } from "./bypassed-calls.ts";
import { type Execute, inContext } from "./core-tools.ts";
import { journalId } from "./digest.ts";

/** A call as a framework hands it over. */
export interface NativeCall {
  id: string;
  tool: Tool;
  /** The arguments as the model wrote them. They are sealed, so that a schema's random default changes no identity. */
  received: unknown;
  /** The output of the tool's schema. The first one is stored, and is what policy, the approver and the tool see. */
  parsed: unknown;
  signal?: AbortSignal | undefined;
}

/** What the framework does next: pass the result on, show the model the error, or stop the loop. */
export type Answer =
  { is: "result"; result: unknown } | { is: "error"; error: OutcomeError } | { is: "halt"; error: unknown };

/** One agent's calls in a run, and what its next step has to know about them. */
export class ToolCalls {
  readonly #trajectory: Trajectory;
  readonly #options: Pick<CallOptions, "facts" | "waitMs">;
  readonly #running = new Set<Promise<unknown>>();
  /** The calls that succeeded, each with its note for the model, if it has one. */
  readonly #successes = new Map<string, string | undefined>();
  /** The calls that succeeded elsewhere: in an earlier request, in recovery or on an operator's word. */
  readonly #foundSucceeded = new Set<string>();
  readonly #halts = new Map<string, unknown>();

  constructor(trajectory: Trajectory, { facts, waitMs }: Pick<CallOptions, "facts" | "waitMs">) {
    this.#trajectory = trajectory;
    this.#options = { facts, waitMs };
  }

  /** The request that the call is waiting on, if it has to pause. Starts nothing. */
  async approvalFor(call: NativeCall): Promise<ApprovalRequest | undefined> {
    if (await bypassedOutcome(this.#trajectory, call.id)) return undefined;
    const options = { toolCallId: journalId(call.id), facts: this.#options.facts };
    return requestApproval(this.#trajectory, withInput(call), call.received, options);
  }

  /** Never rejects: a journal that cannot be reached is a halt. */
  async run(call: NativeCall, execute: Execute): Promise<Answer> {
    this.#halts.delete(call.id);
    const running = this.#call(call, execute);
    this.#running.add(running);
    try {
      const outcome = await running;
      if (halts(outcome)) throw new OutcomeError(outcome as OutcomeError["outcome"]);
      if (outcome.status !== "succeeded") return { is: "error", error: new OutcomeError(outcome) };
      this.#successes.set(call.id, noteOn(outcome));
      return { is: "result", result: outcome.result };
    } catch (error) {
      this.#halts.set(call.id, error);
      return { is: "halt", error };
    } finally {
      this.#running.delete(running);
    }
  }

  /** Resolves once the calls that are running now have ended. Each has its own time limit. */
  async settled(): Promise<void> {
    await Promise.allSettled(this.#running);
  }

  /** What the model should be told beside this call's result. */
  noteOn(id: string): string | undefined {
    return this.#successes.get(id);
  }

  /** What the model should be told beside an error that a stored history holds for this call. */
  correctionOn(id: string): string | undefined {
    return this.#foundSucceeded.has(id)
      ? "This action has taken effect, whatever follows. Do not repeat it."
      : undefined;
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
      if (!this.#successes.has(id) && (await closeBypassed(this.#trajectory, id))) this.#foundSucceeded.add(id);
    }
  }

  async #call(call: NativeCall, execute: Execute): Promise<Outcome> {
    const bypassed = await bypassedOutcome(this.#trajectory, call.id);
    if (bypassed) return bypassed;
    call.signal?.throwIfAborted();
    const stop = new AbortController();
    const forward = () => stop.abort(call.signal?.reason);
    const detach = () => call.signal?.removeEventListener("abort", forward);
    call.signal?.addEventListener("abort", forward);
    const tool: Tool = {
      ...withInput(call),
      execute: inContext((args, context) => {
        // Frameworks abort when a sibling fails or a client leaves, and that would make a healthy write unknown.
        if (tool.effect.endsWith("_WRITE")) detach();
        return execute(call.parsed === undefined ? undefined : args, context);
      }),
    };
    const options = { ...this.#options, toolCallId: journalId(call.id), signal: stop.signal };
    return callTool(this.#trajectory, tool, call.received, options).finally(detach);
  }
}

function withInput({ tool, parsed = {} }: NativeCall): Tool {
  return { ...tool, input: { "~standard": { version: 1, validate: () => ({ value: parsed }) } } };
}

/** Only a final outcome may reach the model: it would work around any other, and a restart would then run both. */
function halts(outcome: Outcome): boolean {
  if (outcome.status === "denied") return outcome.retryable;
  return ["blocked", "in-progress", "unrecorded", "awaiting-approval"].includes(outcome.status);
}

function noteOn(outcome: Extract<Outcome, { status: "succeeded" }>): string | undefined {
  const notes = [
    outcome.duplicateOf && "This action had already been carried out, and was not repeated.",
    outcome.resultOmitted && "The action succeeded, but its result is not available.",
  ];
  return notes.filter(Boolean).join(" ") || undefined;
}
