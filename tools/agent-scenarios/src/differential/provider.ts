import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { chatCompletions, responses } from "./wire-formats.ts";

/**
 * A stand-in for OpenAI's server on loopback, until the test ends. `think({ model, results, body, url })` gives each
 * reply: `{ text, calls: [{ id, name, args }], cutOff }`, or `{ status }` for an error. `results` are the tool results
 * since the user last spoke, and `args` may be raw text.
 */
export async function startProvider(think) {
  const requests = [];
  const server = createServer(async (request, response) => {
    try {
      const body = await json(request);
      const serial = requests.push(body);
      const format = request.url.endsWith("/responses") ? responses : chatCompletions;
      const reply = await think({ model: body.model, results: format.resultsIn(body), body, url: request.url });
      if (reply.status) return refuse(response, reply.status, "The provider is overloaded.");
      const whole = format.whole(reply, serial, body.model);
      if (!body.stream) return response.setHeader("content-type", "application/json").end(JSON.stringify(whole));
      response.setHeader("content-type", "text/event-stream");
      for (const event of format.events(whole)) {
        response.write(`data: ${typeof event === "string" ? event : JSON.stringify(event)}\n\n`);
      }
      response.end();
    } catch (error) {
      refuse(response, 400, `The script failed: ${error.message}`);
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { baseURL: `http://127.0.0.1:${server.address().port}/v1`, requests };
}

/** A `think` that gives these replies in order. Text stands for `{ text }`, and a list of `[name, args, id]` for calls. */
export function inOrder(replies) {
  let asked = 0;
  return () => {
    const reply = replies[asked++];
    if (reply === undefined) throw new Error(`there are only ${replies.length} replies`);
    if (typeof reply === "string") return { text: reply };
    if (!Array.isArray(reply)) return reply;
    return { calls: reply.map(([name, args, id], index) => ({ id: id ?? `call_${asked}_${index}`, name, args })) };
  };
}

function refuse(response, status, message) {
  response.writeHead(status, { "content-type": "application/json", "retry-after-ms": "1" });
  response.end(JSON.stringify({ error: { message } }));
}
