import { openTrajectory, type PendingCall, type RunRef, recoverRun, type Tool } from "@onceward/core";
import PQueue from "p-queue";
import { backoffMs, DAY, MINUTE } from "./backoff.ts";
import type { Context } from "./context.ts";
import { hashOf } from "./hash.ts";
import { WatchError } from "./watch-error.ts";

const MAX_RETRY_MS = 5 * MINUTE;

/** A queue for each tool, so that a slow one fills only its own. */
export class ToolQueues {
  readonly #queues = new Map<string | undefined, PQueue>();

  constructor({ tools = [], concurrency }: Context) {
    const undos = tools.flatMap(({ name, undo }) => (undo ? `${name}.undo` : []));
    for (const name of [undefined, ...tools.map(({ name }) => name), ...undos]) {
      this.#queues.set(name, new PQueue({ concurrency }));
    }
  }

  has(tool: string): boolean {
    return this.#queues.has(tool);
  }

  /** Work that needs no tool has a queue of its own. */
  add(tool: string | undefined, work: () => Promise<void>): Promise<void> {
    return (this.#queues.get(tool) as PQueue).add(work);
  }
}

/** Does for one run what `recover` does: when its needs change, and then ever less often while they stay the same. */
export class Recovery {
  isUnderWay = false;
  retryAt = Infinity;
  readonly #context: Context;
  readonly #queues: ToolQueues;
  readonly #run: RunRef;
  #needs: string | undefined;
  #tries = 0;
  #complaints: string[] = [];

  constructor(context: Context, queues: ToolQueues, run: RunRef) {
    this.#context = context;
    this.#queues = queues;
    this.#run = run;
  }

  /** A try may itself change the run, as when policy is unreachable, so a change does not cut a back-off short. */
  isDue(pending: readonly PendingCall[], hasChanged: boolean): boolean {
    if (!this.#context.tools || this.isUnderWay) return false;
    if (needsOf(pending) !== this.#needs) return true;
    if (this.#context.once) return false;
    return this.#context.environment.now() >= this.retryAt || (hasChanged && !pending.some(this.#isWork));
  }

  async start(pending: readonly PendingCall[]): Promise<void> {
    const needs = needsOf(pending);
    this.#tries = needs === this.#needs ? this.#tries + 1 : 1;
    this.#needs = needs;
    this.isUnderWay = true;
    let hasFailed = true;
    try {
      await this.#queues.add(pending.find(this.#isWork)?.tool, () => this.#recover(pending));
      hasFailed = false;
    } finally {
      this.retryAt = this.#nextTry(pending, hasFailed);
      this.isUnderWay = false;
    }
  }

  readonly #isWork = (need: PendingCall) =>
    (need.kind === "unknown" || (need.kind === "unstarted" && !need.awaitsChecks)) && this.#queues.has(need.tool);

  async #recover(pending: readonly PendingCall[]): Promise<void> {
    const { runtime, environment, tools = [], stopping, report } = this.#context;
    if (stopping.aborted) return;
    const run = this.#run;
    const now = environment.now();
    const trajectory = openTrajectory(runtime, run.runId, { tenant: run.tenant });
    const { outcomes, unresolved } = await recoverRun(trajectory, { tools });

    // Nobody else hears of these, so a missing authenticator or a broken reconciler would fail in silence.
    const undecided = outcomes.flatMap((outcome) => (outcome.status === "denied" && outcome.retryable ? outcome : []));
    const lookedUp = pending
      .filter((need) => need.kind === "unknown" && need.settlesAt <= now)
      .filter((need) => canLookUp(tools, need.tool))
      .map(({ toolCallId }) => toolCallId);
    const complaints = [...undecided, ...unresolved.filter(({ toolCallId }) => lookedUp.includes(toolCallId))].map(
      ({ toolCallId, reason }) => `The call ${JSON.stringify(toolCallId)} will be tried again. ${reason}`,
    );
    for (const complaint of complaints) {
      if (!this.#complaints.includes(complaint)) report(new WatchError("not-recovered", complaint, { run }));
    }
    this.#complaints = complaints;
  }

  #nextTry(pending: readonly PendingCall[], hasFailed: boolean): number {
    const now = this.#context.environment.now();
    const work = pending.filter(this.#isWork);
    if (work.length === 0 && !hasFailed) {
      // Recovery dismisses an expired request after some days.
      return pending.some(({ kind }) => kind === "expired") ? now + DAY : Infinity;
    }
    // A lookup that finds nothing begins to count when its attempt has settled.
    const settling = work.flatMap((need) => (need.kind === "unknown" && need.settlesAt > now ? need.settlesAt : []));
    return Math.min(now + backoffMs(this.#tries, MAX_RETRY_MS), ...settling);
  }
}

function canLookUp(tools: readonly Tool[], wanted: string): boolean {
  return tools.some(
    ({ name, reconcile, undo }) => (name === wanted && reconcile) || (`${name}.undo` === wanted && undo?.reconcile),
  );
}

function needsOf(pending: readonly PendingCall[]): string {
  return hashOf(
    pending.map((need) => [need.toolCallId, need.kind, need.actionDigest, "attempt" in need && need.attempt]),
  );
}
