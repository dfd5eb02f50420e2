import { type Fields, type Frame, fieldsOf, type HostFrame, type Message, metaOf } from "../wire/message.ts";
import { deferred } from "./deferred.ts";
import type { Replies } from "./replies.ts";

/** Sends the host a message of the guard's own. Rejects if it could not be handed over. */
export type SendToHost = (message: Message, aboutRequest: unknown) => Promise<void>;

/** One `tools/call` request of a host. */
export class Ask {
  readonly frame: HostFrame;
  readonly params: Fields;
  readonly arrivedAt = performance.now();
  /** Called when the host stops waiting, or says that it did not take the reply. */
  onGone: (() => void) | undefined;
  /** Called with each progress notification that the server sends about this request. */
  onProgress: ((notification: Frame) => void) | undefined;
  readonly #replies: Replies;
  readonly #sendToHost: SendToHost;
  readonly #ahead: Promise<unknown>;
  readonly #passed = deferred();
  readonly #released = deferred();
  #cancellation: Frame | undefined;
  #stage: "queued" | "under-way" | "answered" = "queued";
  #hostLeft = false;

  constructor(frame: HostFrame, replies: Replies, sendToHost: SendToHost, ahead: Promise<unknown>) {
    this.frame = frame;
    this.params = fieldsOf(frame.message.params);
    this.#replies = replies;
    this.#sendToHost = sendToHost;
    this.#ahead = ahead;
  }

  /** Settles when the next request may go to the server. This keeps calls in the order in which they were sent. */
  get turnOver(): Promise<void> {
    return this.#ahead.then(() => this.#passed.promise);
  }

  /** Settles when this request no longer needs its connection kept open. */
  get released(): Promise<void> {
    return this.#released.promise;
  }

  get isCancelled(): boolean {
    return this.#cancellation !== undefined;
  }

  get isWaiting(): boolean {
    return !this.isCancelled && !this.#hostLeft;
  }

  get progressToken(): unknown {
    return metaOf(this.frame.message).progressToken;
  }

  awaitTurn(): Promise<unknown> {
    return this.#ahead;
  }

  passTurn(): void {
    if (this.#stage === "queued") this.#stage = "under-way";
    this.#passed.resolve();
  }

  release(): void {
    this.#released.resolve();
  }

  /** Sends the request to the server, as it came, and waits for the reply. */
  forward(signal?: AbortSignal): Promise<Frame> {
    const reply = this.#replies.to(this.frame.message.id, () => this.frame.forward(), signal);
    this.passTurn();
    return reply;
  }

  /** Holds the cancellation back: a server that gets one drops its reply, though the effect may have happened. */
  cancel(cancellation: Frame): void {
    this.#cancellation = cancellation;
    this.onGone?.();
  }

  forwardCancellation(): void {
    this.#cancellation?.forward().catch(() => {});
  }

  hostLeaves(): void {
    // A script closes its output right behind its requests, and still reads the replies.
    if (this.#stage !== "under-way") return;
    this.#hostLeft = true;
    this.onGone?.();
  }

  notify(notification: Message): Promise<void> {
    return this.#sendToHost(notification, this.frame.message.id);
  }

  /** Replies with the server's own response, or with another. Says whether the host can be taken to have got it. */
  async answer(reply: Frame | Message): Promise<boolean> {
    const { id } = this.frame.message;
    this.#stage = "answered";
    this.#passed.resolve();
    try {
      if (this.isCancelled) return false;
      await ("forward" in reply ? reply.forward() : this.#sendToHost({ ...reply, id }, id));
      return this.isWaiting;
    } catch {
      return false;
    } finally {
      this.release();
    }
  }
}
