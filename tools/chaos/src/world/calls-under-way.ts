import type { Report } from "../protocol.ts";

type Step = Extract<Report, { orderId: string }>;

/** Where a kill can land, most delicate first. */
const MOMENTS = [
  "between the tool and the answer",
  "in the tool after the effect",
  "in the tool before the effect",
  "in recovery",
  "in a call before its tool",
] as const;

const BETWEEN_CALLS = "between calls";

/** Follows one worker's calls, to tell where a kill landed. */
export class CallsUnderWay {
  readonly #lastSteps = new Map<string, Step>();
  /** The tools that recovery started. They belong to no call of the worker's, so no answer will end them. */
  readonly #recovered = new Set<string>();

  advance(step: Step): void {
    const key = `${step.runId} ${step.orderId}`;
    if (step.is === "in-tool" && !this.#lastSteps.has(key)) this.#recovered.add(key);
    const ends = step.is === "answered" || (step.is === "tool-ended" && this.#recovered.delete(key));
    if (ends) this.#lastSteps.delete(key);
    else this.#lastSteps.set(key, step);
  }

  mostDelicate(paid: Set<string>): string {
    const moments = [...this.#lastSteps.values()].map(({ is, orderId }): (typeof MOMENTS)[number] => {
      if (is === "tool-ended") return "between the tool and the answer";
      if (is === "in-tool") return paid.has(orderId) ? "in the tool after the effect" : "in the tool before the effect";
      return is === "resuming" ? "in recovery" : "in a call before its tool";
    });
    return MOMENTS.find((moment) => moments.includes(moment)) ?? BETWEEN_CALLS;
  }
}
