import { type Environment, sleep } from "@onceward/core/adapter";
import { type Fields, type Frame, fieldsOf, type Message, RpcError, withNote } from "../wire/message.ts";
import { deferred } from "./deferred.ts";

export const RELATED_TASK = "io.modelcontextprotocol/related-task";
const MIN_POLL_MS = 100;
const DEFAULT_POLL_MS = 1_000;
const MAX_POLL_MS = 10_000;
const MAX_UNANSWERED_POLLS = 10;
// A host that stays connected this long after its task has ended is taken not to want the result.
const PICK_UP_MS = 60_000;

/** How a task ended. `response` is what a plain call would have got. */
export interface TaskOutcome {
  response: Message;
  wasCancelled?: boolean;
}

/** Sends the server a request of the guard's own. Gives nothing if no response came, and rejects if none ever can. */
export type AskServer = (method: string, params: Fields) => Promise<Message | undefined>;

/** Protocol 2025-11-25 nests the task in the result. The tasks extension, from 2026-07-28 on, does not. */
const taskIn = (result: Fields): Fields => (result.resultType === "task" ? result : fieldsOf(result.task));

/** The id of the task, if this result of a tool call is a task's handle. */
export function taskIdOf(result: unknown): string | undefined {
  const fields = fieldsOf(result);
  const { taskId, status } = taskIn(fields);
  const hasContent = Array.isArray(fields.content) && fields.content.length > 0;
  return typeof taskId === "string" && typeof status === "string" && !hasContent ? taskId : undefined;
}

/** A task that a write has started. The guard asks after it by itself, as the host may never do so. */
export class FollowedTask {
  readonly id: string;
  /** The server's response to the call. */
  readonly handle: Frame;
  /** Settles with true when the host has been told how the task ended, and with false if it leaves first. */
  readonly fetched = deferred<boolean>();
  /** Settles when neither its outcome nor its pick-up is awaited any more. */
  readonly forgotten = deferred();
  /** The task's state holds its result, and there is no `tasks/result`. */
  readonly isExtension: boolean;
  /** What the model has to be told along with the result. */
  note: string | undefined;
  readonly #askServer: AskServer;
  readonly #environment: Environment;
  #latest: Fields;
  #outcome: TaskOutcome | undefined;
  #pause = new AbortController();
  #isInBackground = false;

  constructor(handle: Frame, askServer: AskServer, environment: Environment) {
    const result = fieldsOf(handle.message.result);
    this.handle = handle;
    this.isExtension = result.resultType === "task";
    this.#latest = taskIn(result);
    this.id = String(this.#latest.taskId);
    this.#askServer = askServer;
    this.#environment = environment;
  }

  /** Rejects if the server has lost the task, or can no longer be asked. */
  async outcome(): Promise<TaskOutcome> {
    try {
      return await this.#awaitEnd();
    } finally {
      const cancel = this.#environment.setTimer(() => this.fetched.resolve(true), PICK_UP_MS, true);
      void this.fetched.promise.then(cancel).then(() => this.forgotten.resolve());
    }
  }

  async #awaitEnd(): Promise<TaskOutcome> {
    for (let unanswered = 0; unanswered < MAX_UNANSWERED_POLLS; ) {
      if (unanswered > 0 || !hasEnded(this.#latest)) await this.#rest();
      const outcome = this.#outcome ?? (await this.#poll());
      if (typeof outcome !== "string") return outcome;
      unanswered = outcome === "unanswered" ? unanswered + 1 : 0;
    }
    throw new Error(`The server stopped answering for its task ${this.id}.`);
  }

  /** Takes note of what the server has told the host about this task. */
  overhear(method: unknown, { result }: Message): void {
    const fields = fieldsOf(result);
    const isResult = method === "tasks/result";
    if (isResult && result !== undefined) this.#outcome ??= { response: plainResponse(fields) };
    if (!isResult && !hasEnded(fields)) return;
    if (this.isExtension) this.#outcome ??= outcomeIn(fields);
    if (isResult || this.isExtension || fields.status !== "completed") this.fetched.resolve(true);
    this.wake();
  }

  /** What the host is to get in place of this response, if it holds the task's result and there is a note. */
  annotate(method: unknown, response: Message): Message | undefined {
    const result = fieldsOf(response.result);
    if (!this.note || response.result === undefined) return undefined;
    if (method === "tasks/result") return { ...response, result: withNote(result, this.note) };
    if (!this.isExtension || result.result === undefined) return undefined;
    return { ...response, result: { ...result, result: withNote(fieldsOf(result.result), this.note) } };
  }

  /** Asks now, and not when the next poll is due. */
  wake(): void {
    this.#pause.abort();
  }

  cancel(): void {
    void this.#askServer("tasks/cancel", { taskId: this.id })
      .catch(() => {})
      .then(() => this.wake());
  }

  /** From now on the task does not keep the process alive. */
  runInBackground(): void {
    this.#isInBackground = true;
  }

  async #rest(): Promise<void> {
    const asked = Number(this.#latest.pollInterval ?? this.#latest.pollIntervalMs) || DEFAULT_POLL_MS;
    const options = { signal: this.#pause.signal, background: this.#isInBackground };
    await sleep(this.#environment, Math.min(Math.max(asked, MIN_POLL_MS), MAX_POLL_MS), options);
    this.#pause = new AbortController();
  }

  async #poll(): Promise<TaskOutcome | "running" | "unanswered"> {
    const state = await this.#askServer("tasks/get", { taskId: this.id });
    if (this.#outcome) return this.#outcome;
    if (!state) return "unanswered";
    if (state.error) throw this.#lost(state);
    this.#latest = fieldsOf(state.result);
    if (!hasEnded(this.#latest)) return "running";
    if (this.isExtension || this.#latest.status === "cancelled") return outcomeIn(this.#latest);

    const ending = await this.#askServer("tasks/result", { taskId: this.id });
    if (this.#outcome) return this.#outcome;
    if (!ending) return "unanswered";
    const hasFailed = this.#latest.status === "failed";
    if (ending.error && !hasFailed) throw this.#lost(ending);
    if (ending.error) return { response: { jsonrpc: "2.0", error: ending.error } };
    return { response: plainResponse({ ...fieldsOf(ending.result), ...(hasFailed && { isError: true }) }) };
  }

  #lost({ error }: Message): Error {
    return new Error(`The server cannot say how its task ${this.id} ended: ${JSON.stringify(error)}`);
  }
}

function hasEnded({ status }: Fields): boolean {
  return status === "completed" || status === "failed" || status === "cancelled";
}

function outcomeIn({ status, result, error }: Fields): TaskOutcome {
  if (status === "completed") return { response: plainResponse(fieldsOf(result)) };
  const fallback = { code: RpcError.internal, message: `The task has the status ${status}.` };
  return { response: { jsonrpc: "2.0", error: error ?? fallback }, wasCancelled: status === "cancelled" };
}

/** A replay belongs to no task, or to another. */
function plainResponse({ _meta, ...result }: Fields): Message {
  const { [RELATED_TASK]: _task, ...meta } = fieldsOf(_meta);
  return { jsonrpc: "2.0", result: Object.keys(meta).length > 0 ? { ...result, _meta: meta } : result };
}
