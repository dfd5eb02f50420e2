import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { OncewardError } from "@onceward/core";
import type { Journal } from "@onceward/core/adapter";

const FORMAT = 1;
const TIMEOUT_MS = 10_000;
const MAX_LOST_RACES = 100;
const TRIM_EVERY = 200;
// Far longer than a write may take, so that nobody can still be aiming at a position that is dropped.
const TRIM_AFTER_MS = 60_000;

interface Version<State> {
  format: number;
  nonce: string;
  /** The records before this position are the next to be dropped. */
  mark: { position: number; at: number };
  state: State;
}

/** Edits a copy of the state, and runs again if another process wrote first. It must not throw. */
type Change<State, Answer> = (state: State) => Answer;

/** A value that several processes share. Each record of its stream holds all of it, and the last one counts. */
export class Register<State> {
  readonly #journal: Journal;
  readonly #stream: string;
  #latest: { position: number; version: Version<State> };
  #batch: { changes: Change<State, unknown>[]; answers: Promise<unknown[]> } | undefined;
  #idle: Promise<unknown> = Promise.resolve();

  constructor(journal: Journal, stream: string, initial: State) {
    this.#journal = journal;
    this.#stream = stream;
    const version = { format: FORMAT, nonce: "", mark: { position: 0, at: 0 }, state: initial };
    this.#latest = { position: -1, version };
  }

  /** Applies changes in the order given, to the latest state. Those that wait together share a record. */
  async update<Answer>(change: Change<State, Answer>): Promise<Answer> {
    if (!this.#batch) {
      const changes: Change<State, unknown>[] = [];
      const answers = this.#idle.then(() => {
        this.#batch = undefined;
        return this.#commit(changes);
      });
      this.#batch = { changes, answers };
      this.#idle = answers.catch(() => {});
    }
    const { changes, answers } = this.#batch;
    const index = changes.push(change) - 1;
    return (await answers)[index] as Answer;
  }

  /** Waits for the changes that have been asked for. */
  async flush(): Promise<void> {
    await this.#idle;
  }

  async #commit(changes: Change<State, unknown>[]): Promise<unknown[]> {
    for (let lost = 0; lost < MAX_LOST_RACES; lost++) {
      const readAt = Date.now();
      await inTime(this.#catchUp());
      const { position, version: before } = this.#latest;
      const state = structuredClone(before.state);
      const answers = changes.map((change) => change(state));
      if (JSON.stringify(state) === JSON.stringify(before.state)) return answers;

      const trims = position - before.mark.position >= TRIM_EVERY && readAt - before.mark.at >= TRIM_AFTER_MS;
      const mark = trims ? { position, at: readAt } : before.mark;
      const version = { format: FORMAT, nonce: randomUUID(), mark, state: structuredClone(state) };
      if (!(await inTime(this.#append(position + 1, JSON.stringify(version))))) {
        await sleep(Math.random() * Math.min(lost * 5, 50));
        continue;
      }
      // A process that was frozen for so long may have written into a gap that trimming left.
      if (Date.now() - readAt >= TRIM_AFTER_MS) throw unavailable("took too long to answer");
      this.#latest = { position: position + 1, version };
      if (trims) await this.#trim(before.mark.position);
      return answers;
    }
    throw unavailable("is too busy");
  }

  async #catchUp(): Promise<void> {
    let last: { position: number; record: string } | undefined;
    for await (last of this.#journal.read(this.#stream, this.#latest.position + 1));
    if (last && last.position > this.#latest.position) {
      this.#latest = { position: last.position, version: this.#decode(last.record) };
    }
  }

  async #append(position: number, record: string): Promise<boolean> {
    if ((await this.#journal.append(this.#stream, position, record, false)) === "appended") return true;
    // "Taken" may be by this very record, if the store's client sent it twice.
    for await (const found of this.#journal.read(this.#stream, position)) return found.record === record;
    return false;
  }

  /** The next trim makes up for one that fails. */
  async #trim(last: number): Promise<void> {
    await inTime(this.#journal.prune(this.#stream, last, JSON.stringify({ format: FORMAT }))).catch(() => {});
  }

  #decode(record: string): Version<State> {
    let version: Version<State> | undefined;
    try {
      version = JSON.parse(record);
    } catch {}
    if (version?.format === FORMAT && version.state) return version;
    if (Number(version?.format) > FORMAT) {
      throw new OncewardError("format-too-new", `A newer release wrote ${this.#stream}. Upgrade @onceward/mcp.`);
    }
    throw new OncewardError(
      "journal-corrupt",
      `The last record of ${this.#stream} cannot be read. Give the store's encryption keys if it has any, or restore it from a backup.`,
    );
  }
}

function unavailable(problem: string): OncewardError {
  return new OncewardError("store-unavailable", `The store ${problem}. Try again.`);
}

function inTime<Answer>(work: Promise<Answer>): Promise<Answer> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(unavailable(`did not answer within ${TIMEOUT_MS} ms`)), TIMEOUT_MS);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
