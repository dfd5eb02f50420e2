import { streamChat } from "@onceward/ai-sdk";
import { openTrajectory } from "@onceward/core";
import { createUIMessageStreamResponse, isStepCount, streamText } from "ai";
import { model } from "./model.ts";
import { runtime, settings, signer, tools } from "./shop.ts";

const instructions = "You are a shop's support agent. Refund what the customer asks for, and answer briefly.";

export const runIdOf = (customer: string, chatId: string) => `chat/${customer}/${chatId}`;

/** The route that `useChat` posts to. `customer` comes from the host's sign-in, and never from the request. */
export async function chatRoute(http: Request, customer: string): Promise<Response> {
  const request = JSON.parse(await http.text());
  const run = openTrajectory(runtime, runIdOf(customer, request.id), { principal: customer });
  const stream = streamChat(run, { request, model, tools, settings, signer }, (call) =>
    streamText({ ...call, instructions, stopWhen: isStepCount(8), abortSignal: http.signal }),
  );
  return createUIMessageStreamResponse({ stream });
}
