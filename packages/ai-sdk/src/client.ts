// This entry point runs in browsers, so it imports only types.
import type { CallStatus } from "@onceward/core";
import type { DynamicToolUIPart, ToolUIPart, UIMessage } from "ai";

export type ToolPart = ToolUIPart | DynamicToolUIPart;

/** What became of a call. `streamChat` sends it as a `data-call` part, since a stream cannot reach earlier messages. */
export interface CallUpdate {
  toolCallId: string;
  tool: string;
  status: CallStatus | "undone";
  input: unknown;
  /** The result of a call that succeeded. */
  output?: unknown;
  /** For any other status, a sentence that the user can be shown. */
  text?: string;
  /** When the server looked, in epoch milliseconds. */
  at: number;
}

type Part = UIMessage["parts"][number];

const isToolPart = (part: Part): part is ToolPart => "toolCallId" in part;
const updateIn = (part: Part) => (part.type === "data-call" ? (part.data as CallUpdate) : undefined);

/**
 * The messages to show, with each tool part brought up to date. A call whose own message is gone gets a tool part where
 * the server reported it. Give the result to your view, and leave the chat's own messages as they are.
 *
 * @example
 * const { messages } = useChat();
 * return withOutcomes(messages).map((message) => <Message key={message.id} message={message} />);
 */
export function withOutcomes<Message extends UIMessage>(messages: Message[]): Message[] {
  const updates = new Map<string, CallUpdate>();
  const places = new Map<string, Part>();
  const superseded = new Set<Part | undefined>();
  for (const part of messages.flatMap(({ parts }) => parts)) {
    const update = updateIn(part);
    if (update) {
      if (update.at >= (updates.get(update.toolCallId)?.at ?? 0)) updates.set(update.toolCallId, update);
      if (!places.has(update.toolCallId)) places.set(update.toolCallId, part);
    } else if (isToolPart(part)) {
      // A call that was pending comes again when the user is asked to confirm it.
      if (updates.delete(part.toolCallId)) superseded.add(places.get(part.toolCallId));
      places.set(part.toolCallId, part);
    }
  }

  function shown(part: Part): Part[] {
    const id = isToolPart(part) ? part.toolCallId : updateIn(part)?.toolCallId;
    if (id === undefined) return [part];
    if (superseded.has(part) || (!isToolPart(part) && places.get(id) !== part)) return [];
    const update = updates.get(id);
    return [update ? updated(isToolPart(part) ? part : undefined, update) : part];
  }
  return messages.map((message) => ({ ...message, parts: message.parts.flatMap(shown) }));
}

/** The status of a part that `withOutcomes` has updated. It tells a call that is still pending from one that failed. */
export function callStatus(part: ToolPart): CallUpdate["status"] | undefined {
  return part.toolMetadata?.onceward as CallUpdate["status"] | undefined;
}

function updated(part: ToolPart | undefined, { toolCallId, tool, status, input, output, text }: CallUpdate): ToolPart {
  return {
    ...(part?.type === "dynamic-tool" ? { type: part.type, toolName: tool } : { type: `tool-${tool}` }),
    toolCallId,
    title: part?.title,
    toolMetadata: { ...part?.toolMetadata, onceward: status },
    input,
    ...(status === "succeeded" ? { state: "output-available", output } : { state: "output-error", errorText: text }),
  } as ToolPart;
}
