import { NotAppliedError } from "@onceward/core";
import type { Environment } from "@onceward/core/adapter";
import { type Fields, type Frame, type HostFrame, keyOf, type Message, metaOf } from "../wire/message.ts";
import { type Deferred, deferred } from "./deferred.ts";

const MAX_AWAITED = 10_000;
const OWN_REQUEST_MS = 10_000;
/** From protocol 2026-07-28 on, each request says these about its sender, and a server refuses one that does not. */
const ENVELOPE = /^io\.modelcontextprotocol\/(protocolVersion|client\w+)$/;

/** The server's replies that the guard is waiting for. Any other reply goes straight to the host. */
export class Replies {
  readonly #environment: Environment;
  readonly #awaited = new Map<string, Deferred<Frame>>();
  #ending: string | undefined;

  constructor(environment: Environment) {
    this.#environment = environment;
  }

  /** Sends a request and waits for its reply. Throws `NotAppliedError` only if the server never took it. */
  async to(id: unknown, send: () => Promise<void>, signal?: AbortSignal): Promise<Frame> {
    const key = keyOf(id);
    if (this.#ending) throw new NotAppliedError(`${this.#ending} before it got this call.`);
    if (this.#awaited.has(key)) throw new NotAppliedError(`The request id ${key} is still in use. Send a new one.`);
    if (this.#awaited.size >= MAX_AWAITED) {
      throw new NotAppliedError(`The server has left ${MAX_AWAITED} calls unanswered. Restart it.`);
    }
    const reply = deferred<Frame>();
    const stop = () => reply.reject(signal?.reason);
    this.#awaited.set(key, reply);
    signal?.addEventListener("abort", stop);
    try {
      send().catch(reply.reject);
      return await reply.promise;
    } finally {
      this.#awaited.delete(key);
      signal?.removeEventListener("abort", stop);
    }
  }

  /**
   * Sends a request of the guard's own, in the name of the host that sent `call`. Gives nothing if no response comes in
   * time, and rejects once the server has ended. That this request was not applied says nothing about any tool.
   */
  async ask(call: HostFrame, method: string, given: Fields): Promise<Message | undefined> {
    const envelope = Object.entries(metaOf(call.message)).filter(([key]) => ENVELOPE.test(key));
    const params = envelope.length > 0 ? { ...given, _meta: Object.fromEntries(envelope) } : given;
    const request = { jsonrpc: "2.0", id: `onceward-${this.#environment.randomUUID()}`, method, params };
    // The wait outlasts the deadline, so that a late reply is not passed to a host that never asked.
    const reply = this.to(request.id, () => call.sendAlong(request)).catch(() => undefined);
    const response = await new Promise<Frame | undefined>((resolve) => {
      const cancel = this.#environment.setTimer(() => resolve(undefined), OWN_REQUEST_MS);
      void reply.then(resolve).finally(cancel);
    });
    if (!response && this.#ending) throw new Error(`${this.#ending} before it replied.`);
    return response?.message;
  }

  /** Says whether the guard was waiting for this response. */
  take(response: Frame): boolean {
    const reply = this.#awaited.get(keyOf(response.message.id));
    reply?.resolve(response);
    return reply !== undefined;
  }

  /** No response will come for this request. Says whether the guard was waiting for one. */
  fail(id: unknown, error: Error): boolean {
    const reply = this.#awaited.get(keyOf(id));
    reply?.reject(error);
    return reply !== undefined;
  }

  /** `ending` is a clause, such as "The server exited with code 1". */
  end(ending: string): void {
    this.#ending = ending;
    for (const { reject } of this.#awaited.values()) reject(new Error(`${ending} before it replied.`));
  }
}
