import { ToolMessage } from "@langchain/core/messages";
import { Command, isCommand, MemorySaver } from "@langchain/langgraph";

const TAG = "onceward:langchain";

interface Packed {
  [TAG]: { is: "command" | "value"; callId: string | undefined; json: string };
}

// What checkpoints are written with. It keeps messages and `Send`s, which plain JSON would flatten.
const { serde } = new MemorySaver();

const isPacked = (value: unknown): value is Packed => TAG in Object(value);

/** A plain result is stored as it is. One that merely looks packed is packed too, so that data never becomes a command. */
export async function toStored(output: unknown, callId: string | undefined): Promise<unknown> {
  const command = isCommand(output) && output instanceof Command ? output : undefined;
  if (!command && !ToolMessage.isInstance(output) && !isPacked(output)) return output;
  const [, bytes] = await serde.dumpsTyped(
    command ? { update: command.update, goto: command.goto, graph: command.graph } : output,
  );
  return {
    [TAG]: { is: command ? "command" : "value", callId, json: new TextDecoder().decode(bytes) },
  } satisfies Packed;
}

/** A twin's messages are addressed to the call that ran, and have to answer `callId` instead. */
export async function fromStored(stored: unknown, callId: string): Promise<unknown> {
  if (!isPacked(stored)) return stored;
  const packed = stored[TAG];
  const value = await serde.loadsTyped("json", packed.json);
  const readdressed = (message: unknown) =>
    ToolMessage.isInstance(message) && packed.callId !== callId && message.tool_call_id === packed.callId
      ? new ToolMessage({
          content: message.content,
          artifact: message.artifact,
          status: message.status,
          name: message.name,
          tool_call_id: callId,
        })
      : message;
  if (packed.is === "value") return readdressed(value);
  if (Array.isArray(value.update?.messages)) value.update.messages = value.update.messages.map(readdressed);
  return new Command(value);
}
