import type { Outcome, Trajectory } from "@onceward/core";
import { isWrite } from "@onceward/core/adapter";
import { digest } from "./digest.ts";
import type { NativeCall } from "./native-call.ts";
import { readStep, recordSteps } from "./steps.ts";

/** The failure of a tool that paused before any effect. It is tried again as a read is, even if it is a write. */
export const PAUSED = "The tool paused for the host before it had any effect.";

const MAX_TRIES = 100;
const seenKey = (id: string) => `failure-seen:${digest(id)}`;

/**
 * A call's failure is final, so a read that hit a passing fault would fail each retry, by middleware or of the whole job.
 * Until the model has seen the failure, a retry is a new call, under the id with `.1`, `.2` and so on after it.
 */
export class ReadRetries {
  readonly #trajectory: Trajectory;
  /** The id of the try that failed last, by the call's own. */
  readonly #failed = new Map<string, string>();

  constructor(trajectory: Trajectory) {
    this.#trajectory = trajectory;
  }

  async run(call: NativeCall, tryAs: (id: string) => Promise<{ outcome: Outcome; ranHere: boolean }>) {
    const isRead = !isWrite(call.tool.effect);
    this.#failed.delete(call.id);
    for (let tries = 0; ; tries++) {
      const id = tries === 0 ? call.id : `${call.id}.${tries}`;
      const { outcome, ranHere } = await tryAs(id);
      if (!call.retriesRead || outcome.status !== "failed" || outcome.error.code === "invalid-arguments")
        return outcome;
      if (!isRead && outcome.error.message !== PAUSED) return outcome;
      if (await readStep(this.#trajectory, seenKey(id), true)) return outcome;
      if (!ranHere && tries < MAX_TRIES) continue;
      this.#failed.set(call.id, id);
      return outcome;
    }
  }

  /** The model goes on from this call's answer, so a replay has to give the same one. */
  async markSeen(id: string): Promise<void> {
    const failed = this.#failed.get(id);
    if (failed === undefined) return;
    await recordSteps(this.#trajectory, [[seenKey(failed), true]]);
    this.#failed.delete(id);
  }
}
