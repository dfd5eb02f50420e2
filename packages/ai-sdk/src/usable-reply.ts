import { type Schema, Validator } from "@cfworker/json-schema";
import type { StandardSchema } from "@onceward/core";
import { type CallOptions, callsOf, isWhole, type Reply } from "./reply.ts";

/** Whether the loop can go on from this reply, or end on it. If not, a retry must be able to get another. */
export async function isUsable(reply: Reply, { toolChoice, responseFormat }: CallOptions): Promise<boolean> {
  if (!isWhole(reply)) return false;
  const { content } = reply;

  const called = content.flatMap((part) => (part.type === "tool-call" ? [part.toolName] : []));
  if (toolChoice?.type === "none" && called.length > 0) return false;
  if (toolChoice?.type === "required" && called.length === 0) return false;
  if (toolChoice?.type === "tool" && !called.includes(toolChoice.toolName)) return false;
  if (callsOf(reply).length > 0) return true;

  const text = content.map((part) => (part.type === "text" ? part.text : "")).join("");
  if (responseFormat?.type === "json" && text.trim() !== "") return fits(text, responseFormat.schema);
  return text.trim() !== "" || content.some(({ type }) => type !== "text" && type !== "reasoning");
}

async function fits(text: string, schema: object = {}): Promise<boolean> {
  try {
    const value = JSON.parse(text);
    // Zod leaves its own validator on the JSON Schema, and that one also knows the refinements.
    if ("~standard" in schema) return !(await (schema as StandardSchema)["~standard"].validate(value)).issues;
    return new Validator(structuredClone(schema) as Schema, "7").validate(value).valid;
  } catch {
    return false;
  }
}
