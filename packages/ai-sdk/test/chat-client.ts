import { generateKeyPairSync } from "node:crypto";
import { streamChat } from "@onceward/ai-sdk";
import { callStatus, withOutcomes } from "@onceward/ai-sdk/client";
import {
  createRuntime,
  ed25519Authenticator,
  inspect,
  inspectCall,
  memoryStore,
  openTrajectory,
  policy,
  signApproval,
  submitApproval,
} from "@onceward/core";
import {
  AbstractChat,
  createUIMessageStreamResponse,
  DefaultChatTransport,
  isStepCount,
  isToolUIPart,
  streamText,
  tool,
} from "ai";
import { z } from "zod";
import { mockModel } from "./mock-model.ts";

/** The client inside `useChat`, with its state in plain fields. */
class Chat extends AbstractChat {
  constructor(fetch, messages) {
    const state = {
      status: "ready",
      messages,
      pushMessage: (message) => state.messages.push(structuredClone(message)),
      popMessage: () => state.messages.pop(),
      replaceMessage: (index, message) => state.messages.splice(index, 1, structuredClone(message)),
      snapshot: structuredClone,
    };
    super({ id: "chat", state, transport: new DefaultChatTransport({ fetch }) });
  }

  get calls() {
    return withOutcomes(this.messages).flatMap(({ parts }) => parts.filter(isToolUIPart));
  }

  /** What the page shows of each call. */
  get shown() {
    return this.calls.map((part) => `${part.input.dollars} ${callStatus(part) ?? part.state}`);
  }

  get answer() {
    return this.lastMessage.parts.findLast(({ type }) => type === "text")?.text;
  }

  async confirm(approved = true) {
    const { approval } = this.calls.findLast(({ state }) => state === "approval-requested");
    await this.addToolApprovalResponse({ id: approval.id, approved });
    await this.sendMessage();
  }
}

/** A shop whose model refunds each "$n" in the user's last message. Each request gets a new runtime, as on another worker. */
export function newShop({ verdict = () => "allow", needsApproval, settings, ...more } = {}) {
  const store = memoryStore();
  const keys = Object.fromEntries(["ann", "finance"].map((name) => [name, generateKeyPairSync("ed25519")]));
  const authenticator = ed25519Authenticator({ ann: keys.ann.publicKey, finance: keys.finance.publicKey });
  const rules = policy("shop", "1.0.0", ({ args }) => verdict(args));
  const newRun = () =>
    openTrajectory(createRuntime({ store, policy: rules, authenticator, settleMs: 0 }), "chat", { principal: "ann" });
  let replies = 0;

  const model = mockModel((results) => {
    const said = shop
      .prompt()
      .findLast(({ role }) => role === "user")
      .content.at(-1).text;
    const amounts = results.length > 0 ? [] : [...said.matchAll(/\$(\d+)/g)].map(([, dollars]) => Number(dollars));
    const calls = amounts.map((dollars) => ({ id: `call_${++replies}`, name: "refund", args: { dollars } }));
    return calls.length > 0 ? { calls } : { text: `Answer ${++replies}. ${results.map(({ text }) => text)}`.trim() };
  });
  const refund = tool({
    inputSchema: z.object({ dollars: z.number() }),
    needsApproval,
    async execute({ dollars }) {
      shop.paid.push(dollars);
      await shop.afterPaying?.();
      return { refunded: dollars };
    },
  });

  async function route(_url, { body, signal }) {
    const options = {
      request: JSON.parse(body),
      model,
      tools: { refund },
      settings: { refund: shop.settings },
      signer: { privateKey: keys.ann.privateKey },
      onError: (error) => void shop.errors.push(error),
      ...more,
    };
    const stream = streamChat(newRun(), options, (call) =>
      streamText({ ...call, abortSignal: signal, stopWhen: isStepCount(shop.steps) }),
    );
    return createUIMessageStreamResponse({ stream });
  }

  const shop = {
    paid: [],
    errors: [],
    steps: 5,
    settings,
    model,
    route,
    newRun,
    prompt: () => model.doStreamCalls.at(-1).prompt,
    heard: () => JSON.stringify(shop.prompt()),
    open: (messages = []) => new Chat(route, structuredClone(messages)),
    statuses: async () => (await inspect(newRun())).receipts.map(({ status }) => status),
    async finance(id, more = {}) {
      const { request } = await inspectCall(newRun(), id);
      const signature = { decision: "approve", actor: "finance", privateKey: keys.finance.privateKey, ...more };
      await submitApproval(newRun(), signApproval(request, signature));
    },
  };
  return shop;
}
