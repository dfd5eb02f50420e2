import { errorResponse, type Frame, fieldsOf, type HostFrame, isResponse, keyOf, RpcError } from "../wire/message.ts";
import { Ask, type SendToHost } from "./ask.ts";
import { Catalogue } from "./catalogue.ts";
import { Replies } from "./replies.ts";

// A cancellation that comes this soon after its reply crossed it on the way. A later one means nothing: the official
// client sends one for every finished request whose signal is aborted afterwards.
const CROSSING_MS = 2_000;

/** Answers a request. It never rejects. */
export type Serve = (ask: Ask, catalogue: Catalogue) => Promise<void>;

/** One connection between a host and a server. It takes out the tool calls, and lets all else through. */
export class Session {
  readonly #serve: Serve;
  readonly #sendToHost: SendToHost;
  readonly #replies = new Replies();
  readonly #catalogue = new Catalogue(this.#replies);
  readonly #byId = new Map<string, Ask>();
  readonly #byProgressToken = new Map<string, Ask>();
  readonly #open = new Set<Ask>();
  #lastTurn: Promise<void> = Promise.resolve();

  constructor(serve: Serve, sendToHost: SendToHost) {
    this.#serve = serve;
    this.#sendToHost = sendToHost;
  }

  async fromHost(frame: HostFrame): Promise<void> {
    const { message } = frame;
    if (message.method === "tools/call") return this.#take(frame);
    if (message.method === "notifications/cancelled") {
      const ask = this.#byId.get(keyOf(fieldsOf(message.params).requestId));
      if (ask) return ask.cancel(frame);
    }
    this.#catalogue.hearHost(message);
    await frame.forward();
  }

  async fromServer(frame: Frame): Promise<void> {
    const { message } = frame;
    this.#catalogue.hearServer(message);
    if (isResponse(message) && this.#replies.take(frame)) return;
    if (message.method === "notifications/progress") {
      const ask = this.#byProgressToken.get(keyOf(fieldsOf(message.params).progressToken));
      if (ask?.onProgress) return ask.onProgress(frame);
    }
    await frame.forward();
  }

  /** The host will send no more. Settles when the server may be told so: once no write is waiting for its reply. */
  async hostLeaves(): Promise<void> {
    for (const ask of this.#open) ask.hostLeaves();
    await Promise.all([...this.#open].map((ask) => ask.released));
  }

  /** `ending` is a clause, such as "The server exited with code 1". */
  serverEnds(ending: string): void {
    this.#replies.end(ending);
  }

  async #take(frame: HostFrame): Promise<void> {
    const { id, params } = frame.message;
    // As a notification it would run with nothing to show how it ended.
    if (id === undefined) return;
    if (typeof fieldsOf(params).name !== "string") {
      return this.#sendToHost(errorResponse(id, RpcError.invalidParams, "tools/call needs the name of a tool."), id);
    }
    const ask = new Ask(frame, this.#replies, this.#sendToHost, this.#lastTurn);
    const places = [[this.#byId, keyOf(id)] as const, [this.#byProgressToken, keyOf(ask.progressToken)] as const];
    for (const [map, key] of places) map.set(key, ask);
    this.#lastTurn = ask.turnOver;
    this.#open.add(ask);
    void ask.released.then(() => this.#open.delete(ask));
    void this.#serve(ask, this.#catalogue).then(() => {
      setTimeout(() => {
        for (const [map, key] of places) if (map.get(key) === ask) map.delete(key);
      }, CROSSING_MS).unref();
    });
  }
}
