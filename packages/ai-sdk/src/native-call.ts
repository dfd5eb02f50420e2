import { isDeepStrictEqual } from "node:util";
import { type Tool as CoreTool, OncewardError } from "@onceward/core";
import { encodeValue, type GuardedRun, type NativeCall, withoutTypes } from "@onceward-dev/agent-guard";
import type { ModelMessage, Tool } from "ai";
import { parseInput } from "./native-tools.ts";
import { isClientCall, parseJson, type Reply } from "./reply.ts";

/** The SDK hands over parsed input only, so what the model wrote is taken from the recorded reply. */
export async function nativeCall(
  run: GuardedRun<Reply>,
  { core, native }: { core: CoreTool; native: Tool },
  parsed: unknown,
  { toolCallId: id, messages }: { toolCallId: string; messages: ModelMessage[] },
): Promise<NativeCall> {
  const written = (await run.steps.replyBehind(id))?.content
    .filter(isClientCall)
    .find((call) => call.toolCallId === id);
  const asWritten = written?.toolName === core.name ? await ifValid(native, written.input) : undefined;
  const call = { id, tool: core, parsed, received: asWritten ? asWritten.received : parsed };
  // What the schema refuses, or what names another tool, gets here only through `repairToolCall`.
  if (written && !asWritten) Object.assign(call, { repaired: true, received: parseJson(written.input) ?? parsed });
  if (!isInHistory(id, messages)) return call;

  // After an approval pause the SDK takes the call from the history, which a client may have written.
  if (!written) {
    throw new OncewardError(
      "unknown-call",
      `The history holds a call ${JSON.stringify(id)} that the model did not make in this run. Resume under the run id that paused.`,
    );
  }
  const stored = await run.calls.find(id);
  const isSame = (other: unknown) => isDeepStrictEqual(asPlainJson(other), asPlainJson(parsed));
  const isAsWritten = asWritten !== undefined && isSame(asWritten.parsed);
  // After an approver's edit, the history may hold either the model's arguments or the new ones.
  const isChanged = stored && !isSame(withoutTypes(stored.args)) && !(stored.editedBy && isAsWritten);
  // Sealed as they are, changed arguments end in a conflict.
  if (isChanged) return { id, tool: core, parsed, received: { changed: parsed } };
  // Nothing is sealed during a pause of the SDK's own, and the host may have changed the input since.
  return isAsWritten || stored?.editedBy ? call : { ...call, repaired: true };
}

export function asPlainJson(value: unknown): unknown {
  return JSON.parse(JSON.stringify(withoutTypes(encodeValue(value))) ?? "null");
}

async function ifValid(tool: Tool, text: string): Promise<{ received: unknown; parsed: unknown } | undefined> {
  // Many models send nothing for a tool with no arguments.
  const received = text.trim() === "" ? {} : parseJson(text);
  if (received === undefined) return undefined;
  return parseInput(tool, structuredClone(received)).then(
    (parsed) => ({ received, parsed }),
    () => undefined,
  );
}

function isInHistory(id: string, messages: ModelMessage[]): boolean {
  return messages.some(
    ({ content }) =>
      Array.isArray(content) && content.some((part) => part.type === "tool-call" && part.toolCallId === id),
  );
}
