import { Guard, type McpGuardOptions } from "./guard/guard.ts";
import type { Message } from "./wire/message.ts";

/** The part of a server transport that the guard uses. The transports of both major versions of the SDK have it. */
export interface McpTransport {
  start(): Promise<void>;
  send(message: never, options?: never): Promise<void>;
  close(): Promise<void>;
  onmessage?: ((message: never, extra?: never) => void) | undefined;
  onclose?: (() => void) | undefined;
  onerror?: ((error: Error) => void) | undefined;
}

/** Guards one server, for one party: its connections share blocks, keys, approvals and the replies of hosts that have left. */
export interface McpGuard {
  /** Returns the transport to connect the server to. Closing it waits for the writes that are under way. */
  wrap<Transport extends McpTransport>(transport: Transport): Transport;
  /** Waits until every call under way has ended and been recorded. Call it before closing the store. */
  drain(): Promise<void>;
}

interface Wire extends McpTransport {
  sessionId?: string;
  send(message: Message, options?: unknown): Promise<void>;
  onmessage?: ((message: Message, extra?: unknown) => void) | undefined;
}

/**
 * Makes a guard for a server in this process. Does no I/O. Throws `invalid-config` for a mistake in the options.
 *
 * @example
 * const guard = mcpGuard({ name: "shop", store, tools: { refund: { key: "orderId" } } });
 * await server.connect(guard.wrap(new StdioServerTransport()));
 */
export function mcpGuard(options: McpGuardOptions & { name: string }): McpGuard {
  const guard = new Guard(options);
  return {
    wrap: <Transport>(transport: Transport) => wrap(guard, transport as Wire) as Transport,
    drain: () => guard.drain(),
  };
}

function wrap(guard: Guard, wire: Wire): Wire {
  let closing: Promise<void> | undefined;

  async function toHost(message: Message, options?: unknown) {
    if (!closing) await wire.send(message, options);
    // A write that is left to finish must not be broken off by a log message that has nowhere to go.
    else if (message.id !== undefined) throw new Error("The connection is closed.");
  }

  const isStatelessHttp = () => "handleRequest" in wire && wire.sessionId === undefined;
  const session = guard.open((message, relatedRequestId) => toHost(message, { relatedRequestId }), isStatelessHttp);

  const outer: Wire = {
    onmessage: wire.onmessage,
    onclose: wire.onclose,
    send: (message, options) => session.fromServer({ message, forward: () => toHost(message, options) }),
    start() {
      wire.onmessage = (message, extra) => {
        const sendAlong = async (sent: Message) => outer.onmessage?.(sent, extra);
        session
          .fromHost({ message, forward: () => sendAlong(message), sendAlong })
          .catch((error) => wire.onerror?.(error));
      };
      // On hearing of the close, the SDK aborts its handlers and drops their replies.
      wire.onclose = () => {
        closing ??= session.hostLeaves().then(() => {
          session.serverEnds("The connection closed");
          outer.onclose?.();
        });
      };
      return wire.start();
    },
    async close() {
      await wire.close();
      await closing;
    },
  };

  // Whatever else a transport has, such as `sessionId` or `handleRequest`, stays its own.
  const ownerOf = (key: PropertyKey) => (Object.hasOwn(outer, key) ? outer : wire);
  return new Proxy(wire, {
    get(_wire, key) {
      const member = Reflect.get(ownerOf(key), key);
      return typeof member === "function" && ownerOf(key) === wire ? member.bind(wire) : member;
    },
    set: (_wire, key, value) => Reflect.set(ownerOf(key), key, value),
  });
}
