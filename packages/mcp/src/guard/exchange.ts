import { NotAppliedError } from "@onceward/core";
import type { Ask } from "../session/ask.ts";
import { type Deferred, deferred } from "../session/deferred.ts";
import { type Frame, fieldsOf, type Message } from "../wire/message.ts";
import type { Action } from "./action.ts";

/** The requests that wait for one call, and that call's dealings with the server. */
export class Exchange {
  /** Those that have not been answered, oldest first. */
  asks: Ask[] = [];
  /** The request that went to the server last, and the server's response. */
  sent: { ask: Ask; response?: Frame } | undefined;
  /** It takes no more requests, as its ending is decided. */
  isClosed = false;
  readonly #action: Action;
  readonly #lateReplyMs: number;
  readonly #givenUp = new AbortController();
  #giveUpTimer: NodeJS.Timeout | undefined;
  #nextRound: Deferred<void> | undefined;

  constructor(action: Action, lateReplyMs: number) {
    this.#action = action;
    this.#lateReplyMs = lateReplyMs;
  }

  /** Aborts when nobody has been waiting for too long. */
  get signal(): AbortSignal {
    return this.#givenUp.signal;
  }

  get waiter(): Ask | undefined {
    return this.asks.find((ask) => ask.isWaiting);
  }

  get awaitsInput(): boolean {
    return this.#nextRound !== undefined && this.asks.length === 0;
  }

  join(ask: Ask): void {
    this.asks.push(ask);
    ask.onGone = () => this.#watch();
    this.#watch();
    this.#nextRound?.resolve();
  }

  /** Stops waiting for the host's answers to an `input_required`. */
  dropInput(): void {
    this.#nextRound?.resolve();
  }

  close(): void {
    this.isClosed = true;
    clearTimeout(this.#giveUpTimer);
  }

  /** Has the server run the call, and returns its response without the id. This is the tool that core invokes. */
  async run(wasApproved: boolean): Promise<Message> {
    try {
      for (;;) {
        const { result, error } = (await this.#send()).message;
        const response = error ? { jsonrpc: "2.0", error } : { jsonrpc: "2.0", result };
        if (fieldsOf(result).resultType !== "input_required") return this.#judge(response);
        // The next round can be a new call, unless that would need a new approval.
        if (!wasApproved) throw new NotAppliedError("The server asked for more input.");
        await this.#awaitInput(response);
      }
    } finally {
      this.close();
    }
  }

  async #send(): Promise<Frame> {
    await this.waiter?.awaitTurn();
    const ask = this.waiter;
    if (!ask) throw new NotAppliedError("The host stopped waiting before the server was asked.");
    const sent: NonNullable<Exchange["sent"]> = { ask };
    this.sent = sent;
    ask.onProgress = (notification) => this.#relayProgress(ask, notification);
    // A write's late reply is still wanted, for the record.
    const response = ask.forward(this.#action.isWrite ? undefined : this.signal);
    if (!this.#action.isWrite) ask.release();
    try {
      sent.response = await response;
      return sent.response;
    } finally {
      ask.onProgress = undefined;
    }
  }

  #judge(response: Message): Message {
    const { onError } = this.#action;
    if (onError === "pass" || (response.error === undefined && !fieldsOf(response.result).isError)) return response;
    const said = `The server replied with an error: ${JSON.stringify(response.error ?? fieldsOf(response.result).content)}`;
    throw onError === "not-applied" ? new NotAppliedError(said) : new Error(said);
  }

  async #awaitInput(response: Message): Promise<void> {
    const { sent } = this;
    this.#nextRound = deferred();
    for (const ask of this.asks.splice(0)) void ask.answer((ask === sent?.ask && sent.response) || response);
    this.sent = undefined;
    this.#watch();
    await this.#nextRound.promise;
    this.#nextRound = undefined;
  }

  /** A retry hears the progress of the request that it joined, under its own token. */
  #relayProgress(source: Ask, notification: Frame): void {
    for (const ask of this.asks) {
      if (ask.isCancelled || ask.progressToken === undefined) continue;
      const params = { ...fieldsOf(notification.message.params), progressToken: ask.progressToken };
      (ask === source ? notification.forward() : ask.notify({ ...notification.message, params })).catch(() => {});
    }
  }

  #watch(): void {
    clearTimeout(this.#giveUpTimer);
    if (this.isClosed || this.waiter) return;
    if (!this.#action.isWrite && this.asks.some((ask) => ask.isCancelled)) this.#giveUp();
    else this.#giveUpTimer = setTimeout(() => this.#giveUp(), this.#lateReplyMs);
  }

  #giveUp(): void {
    this.close();
    if (this.#nextRound) {
      this.dropInput();
      return;
    }
    if (!this.sent) return;
    this.#givenUp.abort();
    this.sent.ask.forwardCancellation();
  }
}
