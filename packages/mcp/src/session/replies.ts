import { NotAppliedError } from "@onceward/core";
import { type Frame, keyOf } from "../wire/message.ts";
import { type Deferred, deferred } from "./deferred.ts";

const MAX_AWAITED = 10_000;

/** The server's replies that the guard is waiting for. Any other reply goes straight to the host. */
export class Replies {
  readonly #awaited = new Map<string, Deferred<Frame>>();
  #ending: string | undefined;

  /** Sends a request and waits for its reply. Throws `NotAppliedError` only if it was never sent. */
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

  /** Says whether the guard was waiting for this response. */
  take(response: Frame): boolean {
    const reply = this.#awaited.get(keyOf(response.message.id));
    reply?.resolve(response);
    return reply !== undefined;
  }

  /** `ending` is a clause, such as "The server exited with code 1". */
  end(ending: string): void {
    this.#ending = ending;
    for (const { reject } of this.#awaited.values()) reject(new Error(`${ending} before it replied.`));
  }
}
