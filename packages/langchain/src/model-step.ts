import type { BaseMessage } from "@langchain/core/messages";
import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import type { Step } from "@onceward-dev/agent-guard";
import { listenForFinish } from "./finish-reason.ts";
import { type Run, taskOf } from "./invocation.ts";
import { conversationOf, forProvider } from "./messages.ts";
import { isUsable, type Reply, replyFormat } from "./reply.ts";

interface Question {
  /** The messages that identify the step. */
  messages: BaseMessage[];
  strangers: string[];
  offered?: string[] | undefined;
  /** Whether a recorded reply has the form that the asker returns. */
  fits(reply: Reply): boolean;
  /** No tool can run between two askings in one task, so a second one never wants the first one's calls either. */
  asksAnew?: boolean;
}

/** A question to the model, from the middleware or from a node of the host's own. */
export interface ModelStep extends Pick<Step<Reply>, "recorded" | "record"> {
  /** Gives a message's calls the ids that they go by in the run. */
  ids: Step<Reply>;
  forProvider(messages: BaseMessage[]): BaseMessage[];
  /** Says that the step got no reply worth keeping, so that asking again is still the same step. */
  abandon(): void;
}

/** Identifies a step by its conversation and by where the graph stands. */
export async function openStep(run: Run, config: LangGraphRunnableConfig, question: Question): Promise<ModelStep> {
  const { messages, strangers, offered, fits, asksAnew } = question;
  listenForFinish(config);
  const conversation = conversationOf(messages);
  const {
    langgraph_checkpoint_ns: namespace,
    langgraph_path: path,
    langgraph_step,
    lc_agent_name,
  } = config.metadata ?? {};
  // Each part of the namespace is a node's name and then a task's id, which a restart does not reproduce.
  if (typeof namespace === "string") conversation.identify("node", namespace.replaceAll(/:[^|]*/g, ""));
  conversation.identify("agent-name", lc_agent_name);

  const asking = takeAsking(config, conversation.key(run.scope));
  const branch = Array.isArray(path) ? path.filter(Number.isInteger) : [];
  const draw = [...branch, asking.number].join();
  const step = await run
    .step(conversation, strangers, {
      offered,
      isUsable,
      place: isSentAgain(messages) ? undefined : (langgraph_step as number | undefined),
      // Branches may be numbered otherwise after a restart, which must not free the model to reword a write.
      accepts: (reply) =>
        fits(reply) && ((reply.draw ?? draw) === draw || (!asksAnew && replyFormat.callsOf(reply).length > 0)),
    })
    .catch((error) => {
      asking.release();
      throw error;
    });

  return {
    ids: step,
    recorded: step.recorded,
    forProvider: (sent) => forProvider(sent, step, (id) => run.calls.noteOn(id)),
    abandon: asking.release,
    record: (source) =>
      step.record(typeof source === "function" ? async () => ({ ...(await source()), draw }) : { ...source, draw }),
  };
}

/** A thread keeps the input of a run that failed. Its retry comes at a later step of the graph, and is the same question. */
function isSentAgain(messages: BaseMessage[]): boolean {
  const [before, last] = messages.slice(-2);
  return before?.type === "human" && last?.type === "human" && before.text === last.text;
}

const askings = new WeakMap<object, Set<string>>();

/** Numbers the times that one attempt of a node asks the same thing, as to take a vote or under another system prompt. */
function takeAsking(config: LangGraphRunnableConfig, key: string) {
  const task = taskOf(config) ?? {};
  const taken = askings.get(task) ?? new Set();
  askings.set(task, taken);
  const nameOf = (number: number) => `${config.executionInfo?.nodeAttempt ?? 1} ${key} ${number}`;
  let number = 0;
  while (taken.has(nameOf(number))) number++;
  taken.add(nameOf(number));
  return { number, release: () => void taken.delete(nameOf(number)) };
}

/** Abandons the step if asking the model fails. */
export async function orAbandon<Answer>(step: ModelStep, ask: () => Answer): Promise<Awaited<Answer>> {
  try {
    return await ask();
  } catch (error) {
    step.abandon();
    throw error;
  }
}
