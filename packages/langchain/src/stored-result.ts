import { AIMessage, type BaseMessage, ToolMessage } from "@langchain/core/messages";
import { Command, isCommand, MemorySaver, Send } from "@langchain/langgraph";
import { decodeValue, encodeValue } from "@onceward-dev/agent-guard";
import { toolMessageWith } from "./messages.ts";

const TAG = "onceward:langchain";

interface Packed {
  [TAG]: { is: "command" | "value"; callId: string | undefined; json: string; isError?: true | undefined };
}

// What checkpoints are written with. It keeps messages and `Send`s, which plain JSON would flatten.
const { serde } = new MemorySaver();

const isPacked = (value: unknown): value is Packed => TAG in Object(value);
const isPlain = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
const isOwnClass = (value: unknown) => (isCommand(value) && value instanceof Command) || ToolMessage.isInstance(value);
const isAnswerTo = (id: string | undefined, message: unknown): message is ToolMessage =>
  id !== undefined && (message as Partial<ToolMessage> | undefined)?.tool_call_id === id;

export const isErrorResult = (stored: unknown) => isPacked(stored) && stored[TAG].isError === true;

/** A plain result is stored as it is. One that merely looks packed is packed too, so that data never becomes a command. */
export async function toStored(output: unknown, callId: string | undefined): Promise<unknown> {
  // The first of a pair is the content of a tool that has an artifact.
  if (Array.isArray(output) && output.length === 2 && (isOwnClass(output[0]) || isPacked(output[0]))) {
    return [await toStored(output[0], callId), output[1]];
  }
  if (!isOwnClass(output) && !isPacked(output)) return output;
  const command = output instanceof Command ? output : undefined;
  const value = command ? { update: command.update, goto: command.goto, graph: command.graph } : output;
  const [, bytes] = await serde.dumpsTyped(mapData(value, (leaf) => (isPlain(leaf) ? leaf : encodeValue(leaf))));
  const isError = (ToolMessage.isInstance(output) && output.status === "error") || undefined;
  return {
    [TAG]: { is: command ? "command" : "value", callId, json: new TextDecoder().decode(bytes), isError },
  } satisfies Packed;
}

/**
 * A twin's messages are addressed to the call that ran, and have to answer `callId` instead. If `history` has that
 * call, the state has its update too, and a reducer would count it twice.
 */
export async function fromStored(stored: unknown, callId: string, history: BaseMessage[]): Promise<unknown> {
  if (Array.isArray(stored) && stored.length === 2 && isPacked(stored[0])) {
    return [await fromStored(stored[0], callId, history), stored[1]];
  }
  if (!isPacked(stored)) return stored;
  const { is, json, callId: ranAs } = stored[TAG];
  const value = mapData(await serde.loadsTyped("json", json), decodeValue);
  const isTwin = ranAs !== callId;
  function readdressed(message: unknown) {
    if (!isTwin || !isAnswerTo(ranAs, message)) return message;
    const address = { id: undefined, tool_call_id: callId };
    return ToolMessage.isInstance(message) ? toolMessageWith(message, address) : { ...(message as object), ...address };
  }
  if (is === "value") return readdressed(value);

  const command = value as { update?: { messages?: unknown } | [string, unknown][] };
  const updates = Array.isArray(command.update) ? command.update : Object.entries(command.update ?? {});
  const isApplied =
    isTwin && history.some((each) => AIMessage.isInstance(each) && each.tool_calls?.some(({ id }) => id === ranAs));
  const kept = updates.flatMap(([channel, update]): [string, unknown][] => {
    const items = [update].flat();
    const answers = items.filter((item) => isAnswerTo(ranAs, item));
    if (answers.length === 0) return isApplied ? [] : [[channel, update]];
    return [[channel, (isApplied ? answers : items).map(readdressed)]];
  });
  const update = command.update && (Array.isArray(command.update) ? kept : Object.fromEntries(kept));
  return new Command({ ...command, update });
}

/** Applies `convert` to the data in and around LangChain's own classes. `serde` alone loses dates and big integers. */
function mapData(given: unknown, convert: (data: unknown) => unknown): unknown {
  const visit = (value: unknown) => mapData(value, convert);
  if (Array.isArray(given)) return given.map(visit);
  if (given instanceof Send) return Object.assign(new Send(given.node, undefined), given, { args: visit(given.args) });
  if (ToolMessage.isInstance(given)) {
    return toolMessageWith(given, { artifact: visit(given.artifact), content: visit(given.content) });
  }
  const value = convert(given);
  if (value !== given || !isPlain(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, visit(field)]));
}
