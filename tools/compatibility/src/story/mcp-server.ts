import { createPublicKey } from "node:crypto";
import { EventEmitter, once } from "node:events";
import type { Store } from "@onceward/core";
import { mcpGuard } from "@onceward/mcp";
import { FINANCE_LEAD } from "./keys.ts";

interface Message {
  id?: unknown;
  method?: string;
  params?: { name?: string; [name: string]: unknown };
  result?: unknown;
}

const TOOLS = ["deploy", "send_mail", "pay"].map((name) => ({ name, inputSchema: { type: "object" } }));

const approvers = { "finance-lead": String(createPublicKey(FINANCE_LEAD).export({ type: "spki", format: "pem" })) };

/**
 * A guarded server and its host, on bare JSON-RPC. `deploy` runs once for good, `send_mail` as often as asked, and
 * `pay` when it is approved.
 */
export async function mcpServer(store: Store) {
  const tools = { deploy: { once: true }, pay: { policy: "require-approval" } } as const;
  const guard = mcpGuard({ name: "office", store, tools, approvers });
  const replies = new EventEmitter();
  const ran: unknown[] = [];
  let lastId = 0;
  let onCall = () => {};

  const wire = {
    start: async () => {},
    close: async (): Promise<void> => wire.onclose(),
    send: async (message: Message) => void replies.emit(String(message.id), message.result),
    onmessage: (_message: Message) => {},
    onclose: () => {},
  };
  const fromHost = (message: Message) => wire.onmessage({ jsonrpc: "2.0", ...message } as Message);
  const server = guard.wrap(wire);
  server.onmessage = ({ id, method, params }) => {
    const reply = (result: unknown) => setImmediate(() => server.send({ jsonrpc: "2.0", id, result } as Message));
    if (method === "tools/list") reply({ tools: TOOLS });
    if (method !== "tools/call") return;
    ran.push(params?.name);
    onCall();
    reply({ content: [{ type: "text", text: `${params?.name} is done` }] });
  };
  await server.start();

  const ask = (name: string, n = 1) =>
    fromHost({ id: ++lastId, method: "tools/call", params: { name, arguments: { n } } });
  return {
    ran,
    async call(name: string, n?: number): Promise<unknown> {
      ask(name, n);
      const [result] = await once(replies, String(lastId));
      await guard.drain();
      return result;
    },
    /** While its host is connected, the guard goes on recording that it is. */
    async disconnect(): Promise<void> {
      await server.close();
      await guard.drain();
    },
    /** The host gives up once the call has taken effect, so it is owed the reply. */
    async loseReply(name: string): Promise<void> {
      await new Promise<void>((resolve) => {
        onCall = resolve;
        ask(name);
      });
      fromHost({ method: "notifications/cancelled", params: { requestId: lastId } });
      await guard.drain();
    },
  };
}
