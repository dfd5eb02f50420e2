import { NotAppliedError } from "@onceward/core";
import type { Environment } from "@onceward/core/adapter";
import type { Host } from "../log/hosts.ts";
import type { Ask } from "../session/ask.ts";
import { type Deferred, deferred } from "../session/deferred.ts";
import { type FollowedTask, taskIdOf } from "../session/followed-task.ts";
import { type Fields, type Frame, fieldsOf, type Message, RpcError } from "../wire/message.ts";
import { type Action, editNote, editsTo } from "./action.ts";
import { provesNotRun } from "./refusals.ts";

// A server that stops a call seldom replies to it, so a result that crossed the cancellation is waited for only briefly.
const STOP_MS = 2_000;

/** The requests that wait for one call, and that call's dealings with the server. */
export class Exchange {
  /** Those that have not had the call's outcome, oldest first. */
  asks: Ask[] = [];
  /** Whose call it is. */
  host: Host;
  /** Called when a host takes the call over from one that has left. */
  onNewHost: ((host: Host) => void) | undefined;
  /** The request that went to the server last, and the server's response or the task that it started. */
  sent: { ask: Ask; response?: Frame; task?: FollowedTask } | undefined;
  /** It takes no more requests, as its ending is decided. */
  isClosed = false;
  readonly #action: Action;
  readonly #environment: Environment;
  readonly #lateReplyMs: number;
  readonly #givenUp = new AbortController();
  #cancelGivingUp: (() => void) | undefined;
  #nextRound: Deferred<void> | undefined;
  #isStopped = false;

  constructor(action: Action, host: Host, environment: Environment, lateReplyMs: number) {
    this.#action = action;
    this.host = host;
    this.#environment = environment;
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
    if (ask.host.id !== this.host.id) this.onNewHost?.(ask.host);
    this.host = ask.host;
    this.asks.push(ask);
    ask.onGone = () => this.#watch();
    if (this.sent?.task) ask.offer(this.sent.task);
    this.#watch();
    this.#nextRound?.resolve();
  }

  /** A call that has to wait does not hold up those behind it. */
  passTurns(): void {
    for (const ask of this.asks) ask.passTurn();
  }

  /** Stops waiting for the host's next round. */
  dropInput(): void {
    this.#nextRound?.resolve();
  }

  close(): void {
    this.isClosed = true;
    this.#cancelGivingUp?.();
  }

  /** Has the server run the call, and returns its response without the id. This is the tool that core invokes. */
  async run(args: unknown, wasApproved: boolean): Promise<Message> {
    const edits = editsTo(this.#action, args);
    try {
      for (;;) {
        const { ask, frame } = await this.#send(edits);
        const { result, error } = frame.message;
        if (this.#action.isWrite && taskIdOf(result) !== undefined)
          return await this.#follow(ask, frame, edits && editNote(args));
        if (this.sent) this.sent.response = frame;

        const response = error ? { jsonrpc: "2.0", error } : { jsonrpc: "2.0", result };
        const wantsInput = fieldsOf(result).resultType === "input_required";
        if (!wantsInput && !provesNotRun(response, this.#action.tool, ask.hasBegun)) return this.#judge(response);
        // The next round can be a new call, unless that would need a new approval.
        if (!wasApproved || this.isClosed || !(wantsInput || fieldsOf(error).code === RpcError.signInRequired)) {
          throw new NotAppliedError(wantsInput ? "The server asked for more input." : complaintIn(response));
        }
        await this.#awaitInput(response);
      }
    } finally {
      this.close();
    }
  }

  async #send(edits: Fields | undefined): Promise<{ ask: Ask; frame: Frame }> {
    await this.waiter?.awaitTurn();
    const ask = this.waiter;
    if (!ask) throw new NotAppliedError("The host stopped waiting before the server was asked.");
    this.sent = { ask };
    this.#watch();
    ask.onProgress = (notification) => this.#relayProgress(ask, notification);
    // A write's late reply is still wanted, for the record.
    const response = ask.forward(edits, this.#action.isWrite ? undefined : this.signal);
    if (!this.#action.isWrite) ask.release();
    try {
      return { ask, frame: await response };
    } finally {
      ask.onProgress = undefined;
    }
  }

  async #follow(source: Ask, handle: Frame, note: string | undefined): Promise<Message> {
    const task = source.follow(handle);
    task.note = note;
    this.sent = { ask: source, task };
    for (const ask of this.asks) ask.offer(task);
    if (this.#isStopped) task.cancel();
    const { response, wasCancelled } = await task.outcome();
    // Whatever errors mean for this tool, a cancelled task may have done a part of its work.
    if (wasCancelled && (this.#action.stoppable || this.#action.onError !== "pass")) {
      throw new Error("The server's task was cancelled before it had a result.");
    }
    return this.#judge(response);
  }

  #judge(response: Message): Message {
    if (response.error === undefined && !fieldsOf(response.result).isError) return response;
    const onError = this.#isStopped ? "block" : this.#action.onError;
    if (onError === "pass") return response;
    throw onError === "not-applied" ? new NotAppliedError(complaintIn(response)) : new Error(complaintIn(response));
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
    if (this.isClosed) return;
    this.#cancelGivingUp?.();
    // A host that retries has given its earlier request up, whether or not it has said so.
    const newest = this.asks.at(-1);
    if (newest?.isWaiting || (this.waiter && !this.sent)) return;
    const wasCancelled = newest?.isCancelled && !this.waiter;
    if (wasCancelled && !this.#action.isWrite) return void this.#giveUp();
    const stops = wasCancelled && this.#action.stoppable && this.sent !== undefined;
    if (stops) this.#stop();
    const waitMs = Math.min(this.#isStopped ? STOP_MS : Infinity, this.#lateReplyMs);
    this.#cancelGivingUp = this.#environment.setTimer(() => this.#giveUp(), waitMs);
  }

  /** Tells the server of the host's cancellation. A retry can no longer join the call, and waits for its outcome. */
  #stop(): void {
    if (this.#isStopped || !this.sent) return;
    this.#isStopped = true;
    this.isClosed = true;
    if (this.sent.task) this.sent.task.cancel();
    else this.sent.ask.forwardCancellation();
  }

  #giveUp(): void {
    this.close();
    if (this.#nextRound) return void this.dropInput();
    if (!this.sent) return;
    this.#givenUp.abort();
    // A task is left to run, as its result can still be had.
    if (this.sent.task) this.sent.task.runInBackground();
    else this.#stop();
  }
}

function complaintIn({ error, result }: Message): string {
  return `The server replied with an error: ${JSON.stringify(error ?? fieldsOf(result).content)}`;
}
