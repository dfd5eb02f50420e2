import { OncewardError, type Trajectory } from "@onceward/core";
import { journalId, misconfigured } from "@onceward-dev/agent-guard";
import {
  convertToModelMessages,
  createUIMessageStream,
  type ModelMessage,
  safeValidateUIMessages,
  type TextStreamPart,
  type ToolSet,
  type UIMessage,
  type UIMessageChunk,
  type UIMessageStreamWriter,
} from "ai";
import { bindRun, buildAgent } from "../bind-run.ts";
import { withOutcomes } from "../client.ts";
import type { Guarded, Options } from "../options.ts";
import { answered, ChatHooks } from "./chat-hooks.ts";
import { Confirmations, type Signer } from "./confirmations.ts";
import { mendHistory, toolPartsOf } from "./mend-history.ts";
import { endingsOf, newAsks, relayReply, type UIOptions, updateChunk } from "./relay-reply.ts";
import { type ChatContext, settleCalls } from "./settle-calls.ts";
import { enterTurn } from "./turns.ts";
import { reportOf, userTextOf } from "./wording.ts";

/** The options of `streamChat`. It takes `scope` and `regenerate` from the request. */
export interface ChatOptions<Tools extends ToolSet> extends Omit<Options<Tools>, "scope" | "regenerate"> {
  /** The body that `useChat` posted. A server that keeps the history passes its own `messages`. */
  request: { messages: UIMessage[]; trigger?: string | undefined; messageId?: string | undefined };
  /** Signs for the run's `principal` when they answer a confirmation, if policy named them as an approver. */
  signer?: Signer;
  /** Hears of each error that ends a reply, and may return the text for the user. Default: `console.error`. */
  // biome-ignore lint/suspicious/noConfusingVoidType: a logger fits as it is.
  onError?(error: unknown): string | void;
  /** Passed to the SDK's `toUIMessageStream`. */
  ui?: UIOptions;
}

/** Spread it into the options of `streamText`. */
export interface ChatCall<Tools extends ToolSet> extends Guarded<Tools> {
  messages: ModelMessage[];
  /** Keeps the SDK from logging what the chat's own `onError` hears. */
  onError(): void;
}

type Respond<Tools extends ToolSet> = (call: ChatCall<Tools>) => Reply<Tools> | PromiseLike<Reply<Tools>>;
type Reply<Tools extends ToolSet> = { stream: ReadableStream<TextStreamPart<Tools>> };

/** Enough for a write that was running when the user pressed Stop. After that the model is told that it is pending. */
const WAIT_FOR_RUNNING_MS = 5_000;

/**
 * Answers one request of `useChat`, with one run for the whole chat. It mends the browser's history from the journal,
 * calls `respond`, and returns the stream for the page. The stream never rejects: a halt is its last part.
 * Throws `invalid-config` for a mistake in the options.
 *
 * @example
 * const request = await httpRequest.json();
 * const run = openTrajectory(runtime, `chat/${user}/${request.id}`, { principal: user });
 * const stream = streamChat(run, { request, model, tools }, (call) => streamText({ ...call, stopWhen: isStepCount(10) }));
 * return createUIMessageStreamResponse({ stream });
 */
export function streamChat<Tools extends ToolSet>(
  trajectory: Trajectory,
  options: ChatOptions<Tools>,
  respond: Respond<NoInfer<Tools>>,
): ReadableStream<UIMessageChunk> {
  const agent = buildAgent(options, ["request", "signer", "onError", "ui"]);
  const { request, signer, onError: hear = console.error, waitMs = WAIT_FOR_RUNNING_MS } = options;
  agent.forRun(trajectory);
  if ("scope" in options || "regenerate" in options)
    throw misconfigured("Drop `scope` and `regenerate`: a chat sets them.");
  if (signer && trajectory.principal === undefined) {
    throw misconfigured("A `signer` signs for the signed-in user. Open the trajectory with their `principal`.");
  }
  if (typeof respond !== "function") throw misconfigured("Pass streamChat a function that calls `streamText`.");

  function onError(error: unknown): string {
    const text = hear(error);
    return typeof text === "string" ? text : (userTextOf(error) ?? "Something went wrong. Please try again.");
  }

  const originalMessages = upToContinued(request);

  async function execute({ writer }: { writer: UIMessageStreamWriter }): Promise<void> {
    const sent = await messagesOf(request);
    const turn = await enterTurn(trajectory, sent, request.trigger === "regenerate-message");
    const run = agent.forRun({ trajectory, scope: turn.scope, regenerate: turn.regenerate }, turn.number);
    const confirmations = new Confirmations(trajectory, signer);
    const chat: ChatContext = { run, tools: agent.tools, turn, confirmations, asking: askingIn(sent) };
    await signRefusals(chat, sent);
    const receipts = await settleCalls(chat, sent.at(-1)?.role === "user" ? Math.min(waitMs, WAIT_FOR_RUNNING_MS) : 0);
    const history = await mendHistory(chat, sent, receipts);
    writer.write({ type: "start", messageMetadata: options.ui?.messageMetadata?.({ part: { type: "start" } }) });
    for (const update of history.updates) writer.write(updateChunk(update));

    if (originalMessages.length < sent.length) {
      for (const chunk of endingsOf(originalMessages, history.outcomes)) writer.write(chunk);
      return writer.write({ type: "finish" });
    }

    const hooks = new ChatHooks(chat, history);
    const guarded = bindRun({ agent, run, hooks, unguarded: options.unguarded ?? [] }, options);
    const { tools } = guarded;
    const messages = await convertToModelMessages(history.messages, { tools });
    const isAsking = waitsForAnswer(history.messages);
    if (!isAsking && messages.at(-1)?.role === "assistant" && history.ended.length > 0) {
      messages.push({ role: "user", content: reportOf(history.ended, "ended") });
    }
    // A request that brings nothing to answer only asks for the calls' outcomes.
    if (isAsking || messages.at(-1)?.role === "assistant") {
      for (const chunk of isAsking ? [] : await newAsks(chat, receipts)) writer.write(chunk);
      return writer.write({ type: "finish" });
    }
    const { stream } = await respond({ ...guarded, messages, onError() {} });
    writer.merge(relayReply(chat, hooks, { ...options.ui, stream, tools, onError }));
  }

  return createUIMessageStream({ execute, onError, originalMessages });
}

/** The page writes the stream into an earlier message if that one holds a confirmation whose reply was lost. */
function upToContinued(request: ChatOptions<ToolSet>["request"]): UIMessage[] {
  const messages = Array.isArray(request?.messages) ? request.messages : [];
  const continued = messages.findIndex((each) => each?.role === "assistant" && each.id === request.messageId);
  return continued < 0 ? messages : messages.slice(0, continued + 1);
}

async function messagesOf(request: ChatOptions<ToolSet>["request"]): Promise<UIMessage[]> {
  const validated = await safeValidateUIMessages({ messages: request?.messages });
  if (validated.success) return validated.data;
  throw new OncewardError(
    "invalid-request",
    "The `request` has no valid `messages`. Pass the body that useChat posted.",
    {
      cause: validated.error,
    },
  );
}

async function signRefusals({ run, confirmations }: ChatContext, messages: UIMessage[]): Promise<void> {
  for (const { toolCallId } of answered(messages, false)) {
    const request = (await run.calls.find(toolCallId))?.request;
    if (request && confirmations.isUsers(request)) await confirmations.sign(request, "deny");
  }
}

function askingIn(messages: UIMessage[]): Set<string> {
  const turn = messages.findLastIndex(({ role }) => role === "user");
  const asking = toolPartsOf(withOutcomes(messages).slice(0, turn)).filter(({ state }) =>
    state.startsWith("approval-"),
  );
  return new Set(asking.map(({ toolCallId }) => journalId(toolCallId)));
}

function waitsForAnswer(messages: UIMessage[]): boolean {
  const states = toolPartsOf(messages.slice(-1)).map(({ state }) => state);
  return states.includes("approval-requested") && !states.includes("approval-responded");
}
