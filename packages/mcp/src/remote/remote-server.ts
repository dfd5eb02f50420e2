import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type JSONRPCMessage, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { NotAppliedError } from "@onceward/core";
import { type Deferred, deferred } from "../session/deferred.ts";
import { fieldsOf, hasEnvelope, isResponse, keyOf, type Message } from "../wire/message.ts";
import { ArgumentHeaders } from "./argument-headers.ts";
import { boundedFetch } from "./bounded-fetch.ts";
import { connectionLost, failureOf, NotFound, sessionExpired } from "./failures.ts";

const MAX_PENDING = 10_000;
const HANDSHAKE_MS = 30_000;
const LAST_REPLIES_MS = 10_000;
const GOODBYE_MS = 1_000;

/** Who hears from the server. */
export interface Listener {
  onMessage(message: Message): void;
  /** No response will come. `error` is a `NotAppliedError` if the server cannot have acted on the request. */
  onFailure(id: unknown, error: Error): void;
}

interface Pending {
  request: Message;
  response: Deferred<Message>;
  connection: AbortController;
  /** Whether to wait for it at the end. */
  isWanted: boolean;
}

const atMost = (ms: number, work: Promise<unknown>) => Promise.race([work, sleep(ms, undefined, { ref: false })]);

/** A Streamable HTTP server, behind the SDK's client transport. A tool call is posted once, whatever becomes of it. */
export class RemoteServer {
  readonly #transport: StreamableHTTPClientTransport;
  readonly #listener: Listener;
  readonly #pending = new Map<string, Pending>();
  readonly #exchanges = new Set<Promise<void>>();
  readonly #argumentHeaders = new ArgumentHeaders();
  /** The host's `initialize`, with which a session that has expired is replaced. */
  #greeting: Message | undefined;
  #hasExpired = false;
  /** Settles when the handshake that is under way, if any, has ended. */
  #ready: Promise<unknown> = Promise.resolve();

  constructor(url: URL, headers: Headers, listener: Listener) {
    this.#listener = listener;
    // With no auth provider, the transport has no reason to post a message again.
    this.#transport = new StreamableHTTPClientTransport(url, { requestInit: { headers }, fetch: boundedFetch });
    this.#transport.onmessage = (message) => this.#hear(message);
  }

  start(): Promise<void> {
    return this.#transport.start();
  }

  /** Does not wait for the server. What becomes of a request goes to the listener. */
  send(message: Message): void {
    const { id, method } = message;
    if (method === undefined || id === undefined) return void this.#tell(message);
    const exchange = this.#request(message).then(
      (response) => this.#listener.onMessage(response),
      (error) => this.#listener.onFailure(id, error),
    );
    if (method === "initialize") this.#ready = atMost(HANDSHAKE_MS, exchange);
    this.#exchanges.add(exchange);
    void exchange.then(() => this.#exchanges.delete(exchange));
  }

  /** Waits a while for the responses that are due, as a script reads them after it has closed its output. */
  async finish(): Promise<void> {
    await this.#ready;
    for (const pending of this.#pending.values()) if (!pending.isWanted) this.#drop(pending);
    await atMost(LAST_REPLIES_MS, Promise.all(this.#exchanges));
  }

  async close(): Promise<void> {
    await atMost(
      GOODBYE_MS,
      this.#transport.terminateSession().catch(() => {}),
    );
    await this.#transport.close();
  }

  /** Sends a notification or a response. */
  #tell(message: Message): void {
    if (message.method === "notifications/cancelled") {
      const pending = this.#pending.get(keyOf(fieldsOf(message.params).requestId));
      if (pending) pending.isWanted = false;
      // From protocol 2026-07-28 on, a request is cancelled by closing its stream.
      if (pending && hasEnvelope(pending.request)) return void this.#drop(pending);
    }
    const told = this.#ready.then(() => this.#transport.send(message as JSONRPCMessage)).catch(() => {});
    if (message.method === "notifications/initialized") this.#ready = atMost(HANDSHAKE_MS, told);
  }

  async #request(request: Message): Promise<Message> {
    if (request.method === "initialize") return this.#greet(request);
    for (let tries = 1; ; tries++) {
      await this.#awaitSession();
      const { sessionId } = this.#transport;
      try {
        return await this.#post(request);
      } catch (error) {
        if (sessionId === undefined || !(error instanceof NotFound)) throw error;
        if (sessionId === this.#transport.sessionId) this.#hasExpired = true;
        // A tool call may rest on the old session's state, so it is for the host to send that again.
        if (request.method === "tools/call" || tries > 1) throw sessionExpired();
      }
    }
  }

  async #awaitSession(): Promise<void> {
    for (let ready: unknown; ready !== this.#ready; ) {
      ready = this.#ready;
      await ready;
    }
    if (!this.#hasExpired || !this.#greeting) return;
    const renewal = this.#renewSession(this.#greeting);
    this.#ready = atMost(HANDSHAKE_MS, renewal).catch(() => {});
    await this.#ready;
    if (this.#hasExpired)
      throw new NotAppliedError("The server has ended this session, and opens no new one. Try later.");
  }

  async #renewSession(greeting: Message): Promise<void> {
    const { error } = await this.#greet({ ...greeting, id: `onceward-${randomUUID()}` });
    if (error) return;
    await this.#transport.send({ jsonrpc: "2.0", method: "notifications/initialized" });
    this.#hasExpired = false;
  }

  async #greet(greeting: Message): Promise<Message> {
    this.#greeting = greeting;
    const response = await this.#post(greeting);
    const { protocolVersion } = fieldsOf(response.result);
    if (typeof protocolVersion === "string") this.#transport.setProtocolVersion(protocolVersion);
    return response;
  }

  async #post(request: Message): Promise<Message> {
    const key = keyOf(request.id);
    if (this.#pending.has(key) || this.#pending.size >= MAX_PENDING) {
      throw new NotAppliedError(
        `The server has yet to answer the request ${key}, or ${MAX_PENDING} others. Try later.`,
      );
    }
    const response = deferred<Message>();
    const connection = new AbortController();
    this.#pending.set(key, { request, response, connection, isWanted: request.method !== "subscriptions/listen" });
    this.#transport
      .send(request as JSONRPCMessage, {
        headers: this.#argumentHeaders.for(request),
        requestSignal: connection.signal,
        // By then the transport has tried to resume the stream, if the server allows that.
        onRequestStreamEnd: () => response.reject(connectionLost()),
      })
      .catch((cause) => response.reject(failureOf(cause)));
    try {
      return await response.promise;
    } finally {
      this.#pending.delete(key);
    }
  }

  #hear(message: Message): void {
    const pending = isResponse(message) ? this.#pending.get(keyOf(message.id)) : undefined;
    if (!pending) return void this.#listener.onMessage(message);
    if (pending.request.method === "tools/list") this.#argumentHeaders.hearListing(message);
    pending.response.resolve(message);
  }

  #drop({ connection, response }: Pending): void {
    connection.abort();
    response.reject(new Error("The request was cancelled before the server replied."));
  }
}
