import { misconfigured, type Step } from "@onceward-dev/agent-guard";
import { gateway, type LanguageModel, simulateStreamingMiddleware, wrapLanguageModel } from "ai";
import { currentLoop, type Loop } from "./current-loop.ts";
import type { Invocation } from "./invocation.ts";
import { modelRequest } from "./model-request.ts";
import { conversationOf, isKeptByProvider } from "./prompt.ts";
import { recordStream } from "./record-stream.ts";
import { type CallOptions, callsOf, fromRecord, isClientCall, type Model, type Reply, toRecord } from "./reply.ts";
import { recordIfFollowed, setAside } from "./unusable-replies.ts";
import { isUsable } from "./usable-reply.ts";

const { wrapStream: asStream } = simulateStreamingMiddleware();

const invocations = new WeakMap<object, Invocation>();

export const invocationOf = (model: LanguageModel) => invocations.get(Object(model));

export function resolveModel(model: LanguageModel) {
  return typeof model === "string" ? (globalThis.AI_SDK_DEFAULT_PROVIDER ?? gateway).languageModel(model) : model;
}

/** Halts the loop, answers from the record where there is one, and otherwise records the model's reply. */
export function replayModel(invocation: Invocation, given: LanguageModel): Model {
  const guarded = wrapLanguageModel({
    model: resolveModel(given),
    middleware: {
      async wrapGenerate({ params, model }) {
        const loop = currentLoop();
        const step = await openStep(invocation, params, loop);
        if (step.recorded) return follow(loop, fromRecord(step.recorded));
        const fresh = await model.doGenerate(modelRequest(params, invocation, step));
        if (!(await isUsable(fresh, params))) return setAside(invocation, step, await withOwnIds(fresh, step));
        let own = fresh;
        const { rival } = await step.record(async () => {
          own = await withOwnIds(fresh, step);
          return toRecord(own);
        });
        return follow(loop, rival ? fromRecord(rival) : own);
      },

      async wrapStream(call) {
        const { params, model } = call;
        const loop = currentLoop();
        const step = await openStep(invocation, params, loop);
        if (step.recorded) {
          const reply = follow(loop, fromRecord(step.recorded));
          return (asStream as NonNullable<typeof asStream>)({ ...call, doGenerate: async () => reply });
        }
        const fresh = await model.doStream(modelRequest(params, invocation, step));
        async function accept(reply: Reply): Promise<boolean> {
          const usable = await isUsable(reply, params);
          if (usable) follow(loop, reply);
          else setAside(invocation, step, reply);
          return usable;
        }
        return { ...fresh, stream: fresh.stream.pipeThrough(recordStream(step, accept)) };
      },
    },
  });
  invocations.set(guarded, invocation);
  return guarded;
}

async function openStep(invocation: Invocation, params: CallOptions, loop: Loop | undefined) {
  const { agent, run } = invocation;
  const { tools = [], providerOptions, prompt } = params;
  const mayReadTheSame = run.scope === undefined && isKeptByProvider(providerOptions);
  const needsScope = () =>
    misconfigured("The provider keeps this conversation, so two turns can read the same. Pass each its own `scope`.");
  if (mayReadTheSame && providerOptions?.openai?.conversation) throw needsScope();

  const conversation = conversationOf(params);
  // `prepareStep` may drop the latest calls from the prompt, which then reads as an earlier step's did.
  const hidden = loop?.lastCalls.filter((id) => !conversation.callIds.has(id));
  conversation.identify("after", hidden);
  conversation.justAnswered.push(...(hidden ?? []));

  await recordIfFollowed(invocation, conversation.justAnswered);

  const strangers = tools
    .filter((tool) => !agent.isMarked(tool.type === "provider" ? tool.args : tool.providerOptions))
    .map(({ name }) => name);
  const step = await run.step(conversation, strangers, {
    offered: tools.map(({ name }) => name),
    isUsable: (reply) => isUsable(reply, params),
  });
  // Under another namespace, a conversation is refused only once a restart and a new turn cannot be told apart.
  if (mayReadTheSame && step.recorded && prompt.at(-1)?.role === "user") throw needsScope();
  return step;
}

function follow(loop: Loop | undefined, reply: Reply): Reply {
  if (loop) loop.lastCalls = callsOf(reply).map(({ id }) => id);
  return reply;
}

async function withOwnIds(reply: Reply, step: Step<Reply>): Promise<Reply> {
  const content: Reply["content"] = [];
  for (const part of reply.content) {
    content.push(isClientCall(part) ? { ...part, toolCallId: await step.idFor(part.toolCallId) } : part);
  }
  return { ...reply, content };
}
