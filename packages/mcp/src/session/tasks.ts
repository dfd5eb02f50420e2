import type { Environment } from "@onceward/core/adapter";
import { errorResponse, type Fields, fieldsOf, keyOf, type Message, RpcError } from "../wire/message.ts";
import { type FollowedTask, RELATED_TASK } from "./followed-task.ts";

const REPLAY_TTL_MS = 60 * 60 * 1000;
const MAX_REPLAYS = 1_000;
const MAX_OVERHEARD = 10_000;

/** The tasks of one connection: the server's, which the guard follows, and the guard's own, which hold replays. */
export class Tasks {
  readonly #environment: Environment;
  readonly #followed = new Map<unknown, FollowedTask>();
  readonly #replays = new Map<unknown, { task: Fields; result: Fields }>();
  /** The host's questions about tasks, by their ids. */
  readonly #overheard = new Map<string, { method: string; params: Fields }>();

  constructor(environment: Environment) {
    this.#environment = environment;
  }

  follow(task: FollowedTask): void {
    this.#followed.set(task.id, task);
    void task.forgotten.promise.then(() => this.has(task) && this.#followed.delete(task.id));
  }

  has(task: FollowedTask): boolean {
    return this.#followed.get(task.id) === task;
  }

  /** A request for a task must get one. This gives the handle of a task that has ended with `result`. */
  handleFor(result: Fields): Message {
    const taskId = `onceward-${this.#environment.randomUUID()}`;
    const createdAt = new Date(this.#environment.now()).toISOString();
    const status = result.isError ? "failed" : "completed";
    const task = { taskId, status, createdAt, lastUpdatedAt: createdAt, ttl: REPLAY_TTL_MS };
    if (this.#replays.size >= MAX_REPLAYS) this.#replays.delete(this.#replays.keys().next().value);
    this.#replays.set(taskId, { task, result });
    this.#environment.setTimer(() => this.#replays.delete(taskId), REPLAY_TTL_MS, true);
    return { jsonrpc: "2.0", result: { task } };
  }

  /** Returns the response, if the host asks about a task that the server does not know. */
  hearHost({ id, method, params }: Message): Message | undefined {
    if (typeof method !== "string" || !method.startsWith("tasks/") || id === undefined) return undefined;
    const { taskId } = fieldsOf(params);
    const replay = this.#replays.get(taskId);
    if (!replay) {
      if (this.#overheard.size < MAX_OVERHEARD) this.#overheard.set(keyOf(id), { method, params: fieldsOf(params) });
      return undefined;
    }
    if (method === "tasks/get") return { jsonrpc: "2.0", id, result: replay.task };
    if (method !== "tasks/result") return errorResponse(id, RpcError.invalidParams, "The task has already ended.");
    const _meta = { ...fieldsOf(replay.result._meta), [RELATED_TASK]: { taskId } };
    return { jsonrpc: "2.0", id, result: { ...replay.result, _meta } };
  }

  /** Returns what the host is to get instead, if this lacks a note or the guard's own tasks. */
  hearServer(message: Message): Message | undefined {
    const { id, method, params, result } = message;
    if (method === "notifications/tasks/status" || method === "notifications/tasks") {
      this.#followed.get(fieldsOf(params).taskId)?.wake();
    }
    const question = method === undefined && this.#overheard.get(keyOf(id));
    if (!question) return undefined;
    this.#overheard.delete(keyOf(id));
    const followed = this.#followed.get(question.params.taskId);
    followed?.overhear(question.method, message);
    if (followed) return followed.annotate(question.method, message);

    const { tasks } = fieldsOf(result);
    const isFirstPage = question.method === "tasks/list" && question.params.cursor === undefined;
    if (!isFirstPage || !Array.isArray(tasks) || this.#replays.size === 0) return undefined;
    const own = [...this.#replays.values()].map(({ task }) => task);
    return { ...message, result: { ...fieldsOf(result), tasks: [...tasks, ...own] } };
  }

  hostLeaves(): void {
    for (const task of this.#followed.values()) task.fetched.resolve(false);
  }

  serverEnds(): void {
    for (const task of this.#followed.values()) task.wake();
  }
}
