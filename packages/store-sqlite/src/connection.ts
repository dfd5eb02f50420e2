import { setImmediate as nextTurn } from "node:timers/promises";
import { OncewardError } from "@onceward/core";
import { whenFree } from "./busy-retry.ts";
import type { Database } from "./driver.ts";
import type { OpenFiles } from "./safe-close.ts";
import { isBusy, storeError } from "./sqlite-error.ts";
import { transactionsOn } from "./transaction.ts";

const MAX_WAITING_WRITES = 65_536;
// A commit blocks the event loop, so each is kept short.
const MAX_COMMIT_WRITES = 512;
const MAX_COMMIT_SIZE = 4 * 1024 * 1024;

interface Write {
  work(): unknown;
  size: number;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** A database behind promises: it waits for locks without blocking, and gives every failure a code. */
export interface Connection {
  prepare: Database["prepare"];
  /** Throws if the file or its log was deleted or replaced. Every commit checks this, before and after. */
  requireSameFile(): void;
  read<T>(work: () => T): Promise<T>;
  /**
   * Runs the work atomically and resolves once it is committed. Writes made in one turn of the event loop share a
   * commit. The work may be rolled back and run again. `size` is about how many bytes it writes.
   */
  write<T>(work: () => T, size?: number): Promise<T>;
  /** Finishes the writes that are waiting, and refuses anything new. */
  close(): Promise<void>;
}

export function connectionTo(database: Database, files: OpenFiles, path: string): Connection {
  const inTransaction = transactionsOn(database);
  const waiting: Write[] = [];
  let draining: Promise<void> | undefined;
  let closing: Promise<void> | undefined;

  function requireOpen(): void {
    if (closing) throw new OncewardError("store-misconfigured", `The store at ${path} was closed. Open a new one.`);
  }

  function nextBatch(): Write[] {
    let size = 0;
    return waiting.slice(0, MAX_COMMIT_WRITES).filter((write, index) => {
      size += write.size;
      return index === 0 || size <= MAX_COMMIT_SIZE;
    });
  }

  /** Settles a batch from the front of the queue. Throws only when the database is busy. */
  function commit(batch: Write[]): void {
    try {
      files.requireSame();
      const results = inTransaction(() => batch.map((write) => write.work()));
      files.requireSame();
      for (const [index, write] of waiting.splice(0, batch.length).entries()) write.resolve(results[index]);
    } catch (thrown) {
      if (isBusy(thrown)) throw thrown;
      // One write that is wrong, or too large for the disk, must not fail those beside it.
      if (batch.length > 1) for (const write of batch) commit([write]);
      else waiting.shift()?.reject(storeError(thrown, path));
    }
  }

  async function drain(): Promise<void> {
    while (waiting.length > 0) {
      await nextTurn();
      try {
        await whenFree(() => commit(nextBatch()));
      } catch (thrown) {
        for (const write of waiting.splice(0)) write.reject(storeError(thrown, path));
      }
    }
    draining = undefined;
  }

  return {
    prepare: (sql) => database.prepare(sql),
    requireSameFile: () => files.requireSame(),

    async read(work) {
      try {
        return await whenFree(() => {
          requireOpen();
          return work();
        });
      } catch (thrown) {
        throw storeError(thrown, path);
      }
    },

    write: <T>(work: () => T, size = 0) =>
      new Promise<T>((resolve, reject) => {
        requireOpen();
        if (waiting.length >= MAX_WAITING_WRITES) {
          throw new OncewardError("store-unavailable", `Too many writes are waiting for ${path}. Try again later.`);
        }
        waiting.push({ work, size, resolve, reject });
        draining ??= drain();
      }),

    close() {
      closing ??= Promise.resolve(draining)
        .then(() => files.close())
        .catch((thrown) => Promise.reject(storeError(thrown, path)));
      return closing;
    },
  };
}
