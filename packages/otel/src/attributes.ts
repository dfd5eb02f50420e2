import type { Outcome, TracedCall } from "@onceward/core";
import type { Attributes } from "@opentelemetry/api";

const MAX_CONTENT_LENGTH = 16_384;

/** What is known when a call begins. */
export function callAttributes({ tenant, runId, toolCallId, tool, effect, byRecovery }: TracedCall): Attributes {
  return {
    "gen_ai.operation.name": "execute_tool",
    "gen_ai.tool.name": tool,
    "gen_ai.tool.type": "function",
    "gen_ai.tool.call.id": toolCallId,
    "onceward.tenant": tenant,
    "onceward.run.id": runId,
    "onceward.effect": effect,
    "onceward.by_recovery": byRecovery,
  };
}

/** The result, and the free text of a reason or an error, any of which may hold users' data. */
export function contentAttributes(outcome: Outcome): Attributes {
  const detail = ("error" in outcome && outcome.error?.message) || ("reason" in outcome && outcome.reason);
  return {
    ...("result" in outcome && jsonAttribute("gen_ai.tool.call.result", outcome.result)),
    ...(detail && { "onceward.detail": clipped(detail) }),
  };
}

export function jsonAttribute(name: string, value: unknown): Attributes {
  const json = JSON.stringify(value);
  return json === undefined ? {} : { [name]: clipped(json) };
}

const clipped = (text: string) => text.slice(0, MAX_CONTENT_LENGTH).toWellFormed();
