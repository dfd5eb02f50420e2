// The worker's webhook comes in here, and wakes the pages that show its chat.
import { EventEmitter, once } from "node:events";
import type { Notice } from "@onceward/worker";
import { Hono } from "hono";
import { streamSSE } from "hono/streaming";
import { Webhook } from "standardwebhooks";
import { runIdOf } from "./chat-route.ts";
import { appendLine, readLines } from "./data-folder.ts";
import { secrets } from "./shop.ts";

export const receivedNotices = () => readLines<Notice>("notices.jsonl");

export function noticeRoutes(customer: string): Hono {
  const news = new EventEmitter().setMaxListeners(100);

  return new Hono()
    .post("/hooks/onceward", async (context) => {
      const body = await context.req.text();
      try {
        new Webhook(secrets.webhookSecret).verify(body, context.req.header());
      } catch {
        return context.text("The signature is missing, wrong or too old.", 401);
      }
      const notice: Notice = JSON.parse(body).data;
      // A notice can come more than once.
      if (!receivedNotices().some(({ id }) => id === notice.id)) appendLine("notices.jsonl", notice);
      news.emit(notice.runId);
      return context.body(null, 204);
    })
    .get("/api/chat/:id/news", (context) =>
      streamSSE(context, async (stream) => {
        const runId = runIdOf(customer, context.req.param("id"));
        const wake = () => void stream.writeSSE({ data: "news", retry: 500 });
        news.on(runId, wake);
        // The page may have missed something while it was not connected.
        wake();
        await once(context.req.raw.signal, "abort");
        news.off(runId, wake);
      }),
    );
}
