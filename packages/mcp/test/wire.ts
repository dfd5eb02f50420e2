import { memoryStore } from "@onceward/core";
import { mcpGuard } from "../src/index.ts";

/** A guard between a host and a server that use no SDK. `answer(request, send)` gives the server's `result` or `error`. */
export function wired(answer, { store = memoryStore(), ...config } = {}) {
  const guard = mcpGuard({ name: "shop", store, ...config });
  const awaited = new Map();
  const wire = { start: async () => {}, close: async () => {}, send: async (reply) => awaited.get(reply.id)?.(reply) };
  const server = guard.wrap(wire);
  const send = (message) => server.send({ jsonrpc: "2.0", ...message });
  const tools = [{ name: "refund" }, { name: "pay" }];
  server.onmessage = async (request) => {
    if (request.id === undefined || !request.method) return;
    await send({
      id: request.id,
      ...(request.method === "tools/list" ? { result: { tools } } : await answer(request, send)),
    });
  };
  server.start();

  const tell = (message) => wire.onmessage({ jsonrpc: "2.0", ...message });
  const request = (method, params) =>
    new Promise((resolve) => {
      const id = awaited.size + 1;
      awaited.set(id, resolve);
      tell({ id, method, params });
    });
  const call = (name, args, more = {}) => request("tools/call", { name, arguments: args, ...more });
  return { store, guard, tell, request, call };
}

export const saying = (text, more = {}) => ({ result: { content: [{ type: "text", text }], ...more } });
