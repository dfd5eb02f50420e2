import { isDeepStrictEqual } from "node:util";
import { type ApprovalRequest, OutcomeError } from "@onceward/core";
import { digest, readStep, recordSteps } from "@onceward-dev/agent-guard";
import type { UIMessage } from "ai";
import type { CallUpdate } from "../client.ts";
import type { Hooks } from "../invocation.ts";
import { asPlainJson } from "../native-call.ts";
import type { Part } from "../prompt.ts";
import type { CallOptions } from "../reply.ts";
import { descriptorOf } from "./confirmations.ts";
import { type MendedHistory, toolPartsOf } from "./mend-history.ts";
import { type ChatContext, closeIfReplaced } from "./settle-calls.ts";
import { reportOf, toModel } from "./wording.ts";

const askedKey = (id: string, input: unknown) => `chat-asked:${digest([id, asPlainJson(input)])}`;

/** What a chat adds to the loop of one request. */
export class ChatHooks implements Hooks {
  /** The requests that the user is asked to sign, by call. */
  readonly asked = new Map<string, ApprovalRequest>();
  /** What stopped a call short of its outcome, by call. */
  readonly halts = new Map<string, unknown>();
  /** The calls that wait for a signature or a new confirmation. The loop goes on without their result. */
  readonly leftWaiting = new Set<string>();
  readonly #chat: ChatContext;
  readonly #history: MendedHistory;
  readonly #confirmed: Map<string, unknown>;

  constructor(chat: ChatContext, history: MendedHistory) {
    this.#chat = chat;
    this.#history = history;
    const confirmed = answered(history.messages, true);
    this.#confirmed = new Map(confirmed.map(({ toolCallId, approval }) => [toolCallId, approval?.descriptor]));
  }

  async beforeCall(id: string, input: unknown): Promise<void> {
    const { trajectory, calls } = this.#chat.run;
    await closeIfReplaced(this.#chat, id);
    if (!this.#confirmed.has(id) || (await readStep(trajectory, askedKey(id, input), true))) return;
    // The browser confirms other input than it was sent. For a call that is sealed, that is a conflict anyway.
    if (!(await calls.find(id))) await calls.close(id);
  }

  async pausesFor(id: string, request: ApprovalRequest): Promise<boolean> {
    const { confirmations } = this.#chat;
    if (!confirmations.isUsers(request)) return false;
    if (!this.#confirmed.has(id)) this.asked.set(id, request);
    else if (isDeepStrictEqual(this.#confirmed.get(id), descriptorOf(request)))
      await confirmations.sign(request, "approve");
    return this.asked.has(id);
  }

  async onPause(id: string, input: unknown): Promise<void> {
    if (!this.#confirmed.has(id)) await recordSteps(this.#chat.run.trajectory, [[askedKey(id, input), true]]);
  }

  async onHalt(id: string, error: unknown): Promise<void> {
    const { calls } = this.#chat.run;
    const status = error instanceof OutcomeError ? error.outcome.status : undefined;
    const call = status === "in-progress" ? await calls.find(id) : undefined;
    if (status !== "awaiting-approval" && !(call && this.#chat.confirmations.areNeededFor(call))) {
      return void this.halts.set(id, error);
    }
    this.leftWaiting.add(id);
    calls.accountFor(id);
  }

  amend(prompt: CallOptions["prompt"]): CallOptions["prompt"] {
    const inPrompt = new Set<string>();
    // A call that is pending has not failed, and a model that read an error would try another way.
    const asPending = (part: Part): Part => {
      if (part.type !== "tool-result") return part;
      const { toolCallId: id, output } = part;
      inPrompt.add(id);
      if (this.leftWaiting.has(id)) return { ...part, output: { type: "text", value: toModel("awaiting-approval") } };
      const isPending = this.#history.pending.has(id) && output.type === "error-text";
      return isPending ? { ...part, output: { ...output, type: "text" } } : part;
    };
    const amended = prompt.map((message) =>
      message.role === "tool" ? { ...message, content: message.content.map(asPending) } : message,
    ) as CallOptions["prompt"];
    return withReport(
      amended,
      this.#history.missing.filter(({ toolCallId }) => !inPrompt.has(toolCallId)),
    );
  }
}

/** The parts of the last message whose confirmation the user has answered so. */
export function answered(messages: UIMessage[], approved: boolean) {
  return toolPartsOf(messages.slice(-1)).filter(
    (part) => part.state === "approval-responded" && part.approval.approved === approved,
  );
}

/** The report quotes results, which may hold anyone's words, so it stays out of the system prompt. */
function withReport(prompt: CallOptions["prompt"], missing: CallUpdate[]): CallOptions["prompt"] {
  const at = prompt.findLastIndex(({ role }) => role === "user");
  const message = prompt[at];
  if (missing.length === 0 || message?.role !== "user") return prompt;
  return prompt.with(at, {
    ...message,
    content: [{ type: "text", text: reportOf(missing, "missing") }, ...message.content],
  });
}
