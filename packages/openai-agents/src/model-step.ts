import { type GuardedAgent, misconfigured } from "@onceward-dev/agent-guard";
import type { AgentOutputItem, Model, ModelRequest } from "@openai/agents";
import type { AgentsSeen } from "./agents-seen.ts";
import type { Run } from "./current-run.ts";
import type { GuardedTool } from "./guard-tool.ts";
import { boxed, isJsonObject } from "./malformed-arguments.ts";
import { withDefaultsOf } from "./named-model.ts";
import { isUsable, type Reply, replyFormat } from "./reply.ts";
import { askerOf, conversationOf, forProvider } from "./request.ts";

export interface Surroundings {
  agent: GuardedAgent<Reply>;
  runOf(): Run;
  seen: AgentsSeen;
  tools: ReadonlyMap<string, GuardedTool>;
}

/** One question to the model: its recorded reply or else the request to send, and how to record the answer. */
export async function openStep(
  given: Model | string,
  request: ModelRequest,
  { agent, runOf, seen, tools }: Surroundings,
) {
  const run = runOf();
  if (request.conversationId && run.scope === undefined) {
    throw misconfigured(
      "The provider keeps this conversation, so two turns can read the same. Pass each its own `scope`.",
    );
  }
  const handoffs = request.handoffs.map(({ toolName }) => toolName);
  const others = request.tools.filter((tool) => tool.type !== "function" || !agent.isMarked(tool.parameters));
  const offered = [...request.tools.map(({ name }) => name), ...handoffs];
  const { name, turn } = askerOf(request);
  const asker = seen.named(name);
  const usable = (reply: Reply) => isUsable(reply, request, asker && ((text) => asker.processFinalOutput(text)));

  const conversation = conversationOf(request);
  conversation.identify("agent-name", name);
  await run.deferred.record(conversation.callIds);
  const step = await run.step(conversation, [...others.map((tool) => tool.name), ...handoffs], {
    // With its name known, an agent whose `isEnabled` has changed is still the same agent.
    offered: name === undefined ? offered : [...offered, ...tools.keys()],
    isUsable: usable,
    place: turn,
  });
  if (step.recorded) run.deferred.forget(step.recorded);

  const withOwnId = async (item: AgentOutputItem) =>
    item.type === "function_call" ? { ...item, callId: await step.idFor(item.callId) } : item;
  function forRunner(reply: Reply): Reply {
    const output = reply.output.map((item) =>
      item.type === "function_call" && tools.get(item.name)?.boxesMalformed && !isJsonObject(item.arguments)
        ? { ...item, arguments: boxed(item.arguments) }
        : item,
    );
    return { ...reply, output };
  }
  const mayBeThrownAt = async (item: AgentOutputItem) =>
    item.type === "function_call" &&
    (!offered.includes(item.name) ||
      ((await tools.get(item.name)?.throwsAt(item.arguments)) ?? !isJsonObject(item.arguments)));

  async function keep(
    { output: items, responseId, usage }: Reply,
    isCutOff: boolean,
  ): Promise<{ reply: Reply; rival?: Reply }> {
    const fresh = { output: items, responseId, usage };
    if (replyFormat.callsOf(fresh).length === 0)
      return isCutOff || !usable(fresh) ? { reply: fresh } : step.record(fresh);
    async function build() {
      const output: AgentOutputItem[] = [];
      for (const item of items) output.push(await withOwnId(item));
      run.deferred.forget({ ...fresh, output });
      return { ...fresh, output };
    }
    if (!(await Promise.all(items.map(mayBeThrownAt))).some(Boolean)) return step.record(build);
    const reply = await build();
    run.deferred.add(step, reply);
    return { reply };
  }

  const sent = withDefaultsOf(
    given,
    forProvider(request, step, (id) => run.calls.noteOn(id)),
    asker,
  );
  return {
    recorded: step.recorded && forRunner(step.recorded),
    sent,
    async record(fresh: Reply, isCutOff: boolean) {
      const { reply, rival } = await keep(fresh, isCutOff);
      return { reply: forRunner(reply), rival };
    },
  };
}
