import type { BaseLanguageModelInput } from "@langchain/core/language_models/base";
import {
  type AIMessage,
  AIMessageChunk,
  type BaseMessage,
  coerceMessageLikeToMessage,
  type StoredMessage,
  ToolMessage,
} from "@langchain/core/messages";
import { ensureConfig, type Runnable, type RunnableConfig } from "@langchain/core/runnables";
import { misconfigured } from "@onceward-dev/agent-guard";
import { announce, asChunk } from "./announce.ts";
import type { Run, RunOf } from "./invocation.ts";
import { withOwnIds } from "./messages.ts";
import { type ModelStep, openStep, orAbandon } from "./model-step.ts";
import { nameOf } from "./native-tool.ts";
import { isUsable, lastMessageOf, type Reply, replayed, replyFormat, stored } from "./reply.ts";

/** The two methods through which a runnable's others ask the model. */
export interface Asker {
  invoke(input: BaseLanguageModelInput, options?: RunnableConfig): Promise<unknown>;
  _streamIterator(input: BaseLanguageModelInput, options?: RunnableConfig): AsyncGenerator<unknown>;
}

interface Binding {
  runOf: RunOf;
  guardedNames: ReadonlySet<string>;
  tools?: object[];
}

/** Asks a chat model. Its reply is recorded before the node that asked has it, and so before any tool does. */
export function chatAsker(model: Runnable, { runOf, guardedNames, tools }: Binding): Asker {
  async function open(input: BaseLanguageModelInput, options: RunnableConfig | undefined) {
    const config = ensureConfig(options);
    const run = runOf(config);
    const messages = messagesOf(input);
    await refuseOriginals(run, messages, guardedNames);
    const strangers = (tools ?? [])
      .filter(runsByItself)
      .map(nameOf)
      .filter((name) => !guardedNames.has(name));
    const step = await openStep(run, config, {
      messages,
      strangers,
      offered: (tools ?? []).map(nameOf),
      fits: (reply) => "message" in reply,
    });
    return { step, sent: step.forProvider(messages) };
  }

  return {
    async invoke(input, options) {
      const { step, sent } = await open(input, options);
      if (step.recorded) return announce(messageIn(step.recorded), { model, sent, config: options });
      return record(step, await orAbandon(step, () => model.invoke(sent, options)));
    },

    async *_streamIterator(input, options) {
      const { step, sent } = await open(input, options);
      if (step.recorded)
        return yield asChunk(await announce(messageIn(step.recorded), { model, sent, config: options }));
      let whole: AIMessageChunk | undefined;
      // From the first call on, the chunks wait for the record, which may give the calls other ids.
      const held: AIMessageChunk[] = [];
      try {
        for await (const chunk of await model.stream(sent, options)) {
          whole = whole ? whole.concat(chunk) : chunk;
          if (held.length > 0 || chunk.tool_call_chunks?.length || chunk.tool_calls?.length) held.push(chunk);
          else yield chunk;
        }
      } catch (error) {
        step.abandon();
        throw error;
      }
      if (!whole) return step.abandon();
      const counted = await record(step, whole);
      if (counted === whole) return yield* held;
      const { id, usage_metadata } = whole;
      const { tool_call_chunks } = asChunk(counted);
      yield new AIMessageChunk({ id, content: "", tool_call_chunks, ...(held.length > 0 && { usage_metadata }) });
    },
  };
}

/** Asks through `withStructuredOutput`. Only an answer that its parser took is recorded. */
export function structuredAsker(parser: Runnable, runOf: RunOf, includeRaw = false): Asker {
  async function open(input: BaseLanguageModelInput, options: RunnableConfig | undefined) {
    const config = ensureConfig(options);
    const messages = messagesOf(input);
    const step = await openStep(runOf(config), config, { messages, strangers: [], fits: (reply) => "output" in reply });
    return { step, sent: step.forProvider(messages) };
  }
  function outputIn(reply: Reply) {
    const { output, raw } = reply as Extract<Reply, { output: unknown }>;
    return includeRaw ? { raw: raw && replayed(raw), parsed: output } : output;
  }
  async function keep(step: ModelStep, answer: unknown) {
    const { parsed, raw } = (includeRaw ? answer : { parsed: answer }) as { parsed: unknown; raw?: BaseMessage };
    if (parsed == null) step.abandon();
    const rival = parsed == null ? undefined : (await step.record({ output: parsed, raw: raw && stored(raw) })).rival;
    return rival ? outputIn(rival) : answer;
  }
  async function invoke(input: BaseLanguageModelInput, options?: RunnableConfig) {
    const { step, sent } = await open(input, options);
    return step.recorded
      ? outputIn(step.recorded)
      : keep(step, await orAbandon(step, () => parser.invoke(sent, options)));
  }

  return {
    invoke,
    async *_streamIterator(input, options) {
      if (includeRaw) return yield await invoke(input, options);
      const { step, sent } = await open(input, options);
      if (step.recorded) return yield outputIn(step.recorded);
      // Each item is the whole answer so far.
      let latest: unknown;
      for await (latest of await orAbandon(step, () => parser.stream(sent, options))) yield latest;
      const counted = await keep(step, latest);
      if (counted !== latest) yield counted;
    },
  };
}

async function record(step: ModelStep, answer: AIMessage): Promise<AIMessage> {
  if (!isUsable({ message: stored(answer) })) {
    step.abandon();
    return answer;
  }
  let fresh = answer;
  const { rival } = await step.record(async () => {
    fresh = await withOwnIds(answer, step.ids);
    return { message: stored(fresh) };
  });
  return rival ? messageIn(rival) : fresh;
}

/** The model cannot see what a `ToolNode` was given, so an original there shows only once it has run. */
async function refuseOriginals(run: Run, messages: BaseMessage[], guardedNames: ReadonlySet<string>): Promise<void> {
  const answers = messages.slice(messages.findLastIndex(({ type }) => type !== "tool") + 1);
  for (const { tool_call_id: id, name = "", status } of answers.filter(ToolMessage.isInstance)) {
    if (status !== "success" || !guardedNames.has(name) || run.calls.hasAnswered(id)) continue;
    const reply = await run.steps.replyBehind(id);
    if (reply && replyFormat.callsOf(reply).some((call) => call.id === id) && !(await run.calls.find(id))) {
      throw misconfigured(`"${name}" ran outside Onceward. Give the ToolNode the tools that guard() returns.`);
    }
  }
}

/** A bare schema only shapes the model's answer, where a tool of LangChain's or of the provider's does something. */
function runsByItself(tool: object): boolean {
  return "invoke" in tool || ("type" in tool && tool.type !== "function" && tool.type !== "object");
}

function messagesOf(input: BaseLanguageModelInput): BaseMessage[] {
  if (typeof input === "string") return [coerceMessageLikeToMessage(input)];
  return Array.isArray(input) ? input.map(coerceMessageLikeToMessage) : input.toChatMessages();
}

const messageIn = (reply: Reply) => replayed(lastMessageOf(reply) as StoredMessage) as AIMessage;
