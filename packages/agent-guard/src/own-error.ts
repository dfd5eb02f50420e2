import type { OutcomeError } from "@onceward/core";

/** What the tool threw, if this is its own failure and not a refusal. The journal keeps only the message for a replay. */
export function toolsOwnError({ outcome }: OutcomeError): { thrown: unknown } | undefined {
  if (outcome.status !== "failed" || outcome.error.code === "invalid-arguments") return undefined;
  return { thrown: outcome.error.cause ?? new Error(outcome.error.message) };
}
