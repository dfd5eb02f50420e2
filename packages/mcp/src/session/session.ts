import type { Environment } from "@onceward/core/adapter";
import type { Host } from "../log/hosts.ts";
import { errorResponse, type Frame, fieldsOf, type HostFrame, isResponse, keyOf, RpcError } from "../wire/message.ts";
import { Ask, type Connection, CROSSING_MS, type SendToHost } from "./ask.ts";
import { Catalogue } from "./catalogue.ts";
import { Replies } from "./replies.ts";
import { Tasks } from "./tasks.ts";

/** What a session needs of its guard. */
export interface SessionOwner {
  environment: Environment;
  /** Called once, at the first tool call. By then a transport knows whether it has sessions. */
  admitHost(): Host;
  dismissHost(host: Host): void;
  /** Answers a request. It never rejects. */
  serve(ask: Ask, catalogue: Catalogue): Promise<void>;
}

/** One connection between a host and a server. It takes out the tool calls, and lets all else through. */
export class Session {
  readonly #owner: SessionOwner;
  readonly #connection: Connection;
  readonly #catalogue: Catalogue;
  readonly #byId = new Map<string, Ask>();
  readonly #byProgressToken = new Map<string, Ask>();
  readonly #open = new Set<Ask>();
  #host: Host | undefined;
  #lastTurn: Promise<void> = Promise.resolve();

  constructor(owner: SessionOwner, sendToHost: SendToHost) {
    const { environment } = owner;
    const replies = new Replies(environment);
    this.#owner = owner;
    this.#connection = { environment, replies, tasks: new Tasks(environment), sendToHost, hostErrors: 0 };
    this.#catalogue = new Catalogue(replies);
  }

  async fromHost(frame: HostFrame): Promise<void> {
    const { message } = frame;
    if (message.method === "tools/call") return this.#take(frame);
    if (message.method === "notifications/cancelled") {
      const ask = this.#byId.get(keyOf(fieldsOf(message.params).requestId));
      if (ask) return ask.cancel(frame);
    }
    if (isResponse(message) && message.error !== undefined) this.#connection.hostErrors++;
    const response = this.#connection.tasks.hearHost(message);
    if (response) return this.#connection.sendToHost(response, message.id);
    this.#catalogue.hearHost(message);
    await frame.forward();
  }

  async fromServer(frame: Frame): Promise<void> {
    const { message } = frame;
    const { replies, tasks, sendToHost } = this.#connection;
    this.#catalogue.hearServer(message);
    if (isResponse(message) && replies.take(frame)) return;
    if (message.method === "notifications/progress") {
      const ask = this.#byProgressToken.get(keyOf(fieldsOf(message.params).progressToken));
      if (ask?.hearProgress(frame)) return;
    }
    const mended = tasks.hearServer(message);
    await (mended ? sendToHost(mended, message.id) : frame.forward());
  }

  /** The server will not answer this request. `error` is a `NotAppliedError` if it cannot have acted on it. */
  async requestFails(id: unknown, error: Error): Promise<void> {
    if (this.#connection.replies.fail(id, error) || this.#byId.get(keyOf(id))?.isCancelled) return;
    const message = errorResponse(id, RpcError.internal, error.message);
    await this.fromServer({ message, forward: () => this.#connection.sendToHost(message, id) });
  }

  /** The host will send no more. Settles when the server may be told so: once no write is waiting for its reply. */
  async hostLeaves(): Promise<void> {
    const open = [...this.#open];
    for (const ask of open) ask.hostLeaves();
    this.#connection.tasks.hostLeaves();
    if (this.#host) this.#owner.dismissHost(this.#host);
    await Promise.all(open.map((ask) => ask.released));
  }

  /** `ending` is a clause, such as "The server exited with code 1". */
  serverEnds(ending: string): void {
    this.#connection.replies.end(ending);
    this.#connection.tasks.serverEnds();
  }

  async #take(frame: HostFrame): Promise<void> {
    const { id, params } = frame.message;
    const { sendToHost, environment } = this.#connection;
    // As a notification it would run with nothing to show how it ended.
    if (id === undefined) return;
    if (typeof fieldsOf(params).name !== "string") {
      return sendToHost(errorResponse(id, RpcError.invalidParams, "tools/call needs the name of a tool."), id);
    }
    this.#host ??= this.#owner.admitHost();
    const ask = new Ask(frame, this.#host, this.#connection, this.#lastTurn);
    const places = [[this.#byId, keyOf(id)] as const, [this.#byProgressToken, keyOf(ask.progressToken)] as const];
    for (const [map, key] of places) map.set(key, ask);
    this.#lastTurn = ask.turnOver;
    this.#open.add(ask);
    void ask.released.then(() => this.#open.delete(ask));
    const forget = () => {
      for (const [map, key] of places) if (map.get(key) === ask) map.delete(key);
    };
    void this.#owner.serve(ask, this.#catalogue).then(() => environment.setTimer(forget, CROSSING_MS, true));
  }
}
