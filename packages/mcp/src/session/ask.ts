import type { Environment } from "@onceward/core/adapter";
import type { Host } from "../log/hosts.ts";
import { type Fields, type Frame, fieldsOf, type HostFrame, type Message, metaOf } from "../wire/message.ts";
import { deferred } from "./deferred.ts";
import { FollowedTask } from "./followed-task.ts";
import type { Replies } from "./replies.ts";
import type { Tasks } from "./tasks.ts";

// A cancellation that comes this soon after its reply crossed it on the way. A later one means nothing: the official
// client sends one for every finished request whose signal is aborted afterwards.
export const CROSSING_MS = 2_000;

/** Sends the host a message of the guard's own. Rejects if it could not be handed over. */
export type SendToHost = (message: Message, aboutRequest: unknown) => Promise<void>;

/** What the requests of one connection share. */
export interface Connection {
  readonly environment: Environment;
  readonly replies: Replies;
  readonly tasks: Tasks;
  readonly sendToHost: SendToHost;
  /** How many of the server's requests the host has answered with an error. */
  hostErrors: number;
}

/** One `tools/call` request of a host. */
export class Ask {
  readonly frame: HostFrame;
  readonly params: Fields;
  readonly host: Host;
  readonly arrivedAt: number;
  /** Called when the host stops waiting, or says that it did not take the reply. */
  onGone: (() => void) | undefined;
  /** Called with each progress notification that the server sends about this request. */
  onProgress: ((notification: Frame) => void) | undefined;
  readonly #connection: Connection;
  readonly #ahead: Promise<unknown>;
  readonly #passed = deferred();
  readonly #released = deferred();
  #cancellation: Frame | undefined;
  #stage: "queued" | "under-way" | "answered" = "queued";
  #hostLeft = false;
  #hasProgressed = false;
  #hostErrorsBefore = 0;
  /** The task that this request started, and the one whose handle the host was given for it. */
  #started: FollowedTask | undefined;
  #offered: { task: FollowedTask; at: number } | undefined;

  constructor(frame: HostFrame, host: Host, connection: Connection, ahead: Promise<unknown>) {
    this.frame = frame;
    this.params = fieldsOf(frame.message.params);
    this.host = host;
    this.arrivedAt = connection.environment.now();
    this.#connection = connection;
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

  get isAnswered(): boolean {
    return this.#stage === "answered";
  }

  get isWaiting(): boolean {
    return !this.isCancelled && !this.#hostLeft;
  }

  /** Whether the host has been given a task for this request, and so will not retry it. */
  get hasTask(): boolean {
    return this.#offered !== undefined && this.isWaiting;
  }

  /** For a host that has a task's handle: whether it goes on to fetch the result, as far as that can be seen here. */
  get taskFetched(): Promise<boolean> | undefined {
    return this.host.isAnonymous ? undefined : this.#offered?.task.fetched.promise;
  }

  /** Whether anything suggests that the server has begun to run the tool. */
  get hasBegun(): boolean {
    return this.#hasProgressed || this.#connection.hostErrors > this.#hostErrorsBefore;
  }

  get progressToken(): unknown {
    return metaOf(this.frame.message).progressToken;
  }

  awaitTurn(): Promise<unknown> {
    return this.#ahead;
  }

  /** A retry must not outlive its connection: by then the next one may have had the reply, and it would run afresh. */
  endWithHost(): void {
    if (this.#stage === "queued") this.#stage = "under-way";
  }

  passTurn(): void {
    this.endWithHost();
    this.#passed.resolve();
  }

  release(): void {
    this.#released.resolve();
  }

  /** Sends the request to the server, as it came but for an approver's `edits`, and waits for the reply. */
  forward(edits: Fields | undefined, signal?: AbortSignal): Promise<Frame> {
    this.#hostErrorsBefore = this.#connection.hostErrors;
    const { frame, params } = this;
    const edited =
      edits && Object.entries({ ...fieldsOf(params.arguments), ...edits }).filter(([, value]) => value !== undefined);
    const send = () =>
      edited
        ? frame.sendAlong({ ...frame.message, params: { ...params, arguments: Object.fromEntries(edited) } })
        : frame.forward();
    const reply = this.#connection.replies.to(frame.message.id, send, signal);
    this.passTurn();
    return reply;
  }

  /** Takes on the task that the server has answered this request with. */
  follow(handle: Frame): FollowedTask {
    const { replies, tasks, environment } = this.#connection;
    const task = new FollowedTask(handle, (method, params) => replies.ask(this.frame, method, params), environment);
    this.#started = task;
    tasks.follow(task);
    return task;
  }

  /** Gives the host a task's handle, if it can use that. Otherwise the request goes on waiting for the result. */
  offer(task: FollowedTask): void {
    const isOwn = task === this.#started;
    const canUse = isOwn || (this.params.task && !task.isExtension && this.#connection.tasks.has(task));
    if (!canUse || this.isCancelled) return;
    this.#offered = { task, at: this.#connection.environment.now() };
    this.#send(isOwn ? task.handle : task.handle.message).catch(() => this.#leave());
  }

  /** Says whether the guard deals with this notification. */
  hearProgress(notification: Frame): boolean {
    this.#hasProgressed = true;
    this.onProgress?.(notification);
    return this.onProgress !== undefined;
  }

  /** Holds the cancellation back: a server that gets one drops its reply, though the effect may have happened. */
  cancel(cancellation: Frame): void {
    if (this.#offered && this.#connection.environment.now() - this.#offered.at > CROSSING_MS) return;
    this.#cancellation = cancellation;
    // Its own retry may be next in line.
    this.#passed.resolve();
    this.onGone?.();
  }

  forwardCancellation(): void {
    this.#cancellation?.forward().catch(() => {});
  }

  hostLeaves(): void {
    // A script closes its output right behind its requests, and still reads the replies.
    if (this.#stage !== "under-way") return;
    // Over stateless HTTP the connection ends with the handle, and the host comes back on another.
    if (!(this.#offered && this.host.isAnonymous)) this.#leave();
  }

  notify(notification: Message): Promise<void> {
    return this.#connection.sendToHost(notification, this.frame.message.id);
  }

  /** Replies with the server's own response, or with another. Says whether the host can be taken to have got it. */
  async answer(reply: Frame | Message): Promise<boolean> {
    this.#stage = "answered";
    this.#passed.resolve();
    try {
      if (this.isCancelled) return false;
      if (!this.#offered) await this.#send(this.#inShape(reply));
      return this.isWaiting;
    } catch {
      return false;
    } finally {
      this.release();
    }
  }

  #inShape(reply: Frame | Message): Frame | Message {
    if ("forward" in reply || !this.params.task || reply.result === undefined) return reply;
    return this.#connection.tasks.handleFor(fieldsOf(reply.result));
  }

  #send(reply: Frame | Message): Promise<void> {
    const { id } = this.frame.message;
    return "forward" in reply ? reply.forward() : this.#connection.sendToHost({ ...reply, id }, id);
  }

  #leave(): void {
    this.#hostLeft = true;
    this.onGone?.();
  }
}
