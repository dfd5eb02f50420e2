import { OncewardError } from "@onceward/core";
import type { Step } from "@onceward-dev/agent-guard";
import { type Reply, replyFormat } from "./reply.ts";

const MAX_CALLS = 1_000;

/**
 * Replies that the runner may throw at, such as one that calls a tool which does not exist. Recorded at once, one would
 * fail every retry. So it is recorded when the runner goes on with it: before its first call, or before the next step.
 */
export class DeferredReplies {
  readonly #byCall = new Map<string, () => Promise<void>>();

  add(step: Step<Reply>, reply: Reply): void {
    let recording: Promise<void> | undefined;
    const record = async () => {
      if (!(await step.record(reply)).rival) return;
      throw new OncewardError("in-progress", "Another worker's reply to this step came first. Run again.");
    };
    for (const { id } of replyFormat.callsOf(reply)) {
      this.#byCall.set(id, () => {
        recording ??= record();
        return recording;
      });
      if (this.#byCall.size > MAX_CALLS) this.#byCall.delete(this.#byCall.keys().next().value as string);
    }
  }

  /** A newer reply that uses these ids has taken the place of one that the runner threw at. */
  forget(reply: Reply): void {
    for (const { id } of replyFormat.callsOf(reply)) this.#byCall.delete(id);
  }

  async record(ids: Iterable<string>): Promise<void> {
    for (const id of ids) {
      await this.#byCall.get(id)?.();
      this.#byCall.delete(id);
    }
  }
}
