import { EventEmitter, once } from "node:events";
import type { Store } from "@onceward/core";
import { mcpGuard } from "@onceward/mcp";

interface Message {
  id?: unknown;
  method?: string;
  params?: { name?: string; [name: string]: unknown };
  result?: unknown;
}

const TOOLS = ["deploy", "send_mail"].map((name) => ({ name, inputSchema: { type: "object" } }));

/** A guarded server and its host, on bare JSON-RPC. `deploy` runs once for good, and `send_mail` as often as asked. */
export async function mcpServer(store: Store) {
  const guard = mcpGuard({ name: "office", store, tools: { deploy: { once: true } } });
  const replies = new EventEmitter();
  const ran: unknown[] = [];
  let lastId = 0;
  let onCall = () => {};

  const wire = {
    start: async () => {},
    close: async () => {},
    send: async (message: Message) => void replies.emit(String(message.id), message.result),
    onmessage: (_message: Message) => {},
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

  const ask = (name: string) => fromHost({ id: ++lastId, method: "tools/call", params: { name, arguments: { n: 1 } } });
  return {
    ran,
    async call(name: string): Promise<unknown> {
      ask(name);
      const [result] = await once(replies, String(lastId));
      await guard.drain();
      return result;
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
