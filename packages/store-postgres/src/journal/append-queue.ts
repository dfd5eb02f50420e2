import { OncewardError } from "@onceward/core";

const MAX_BATCH = 64;
const MAX_BATCH_CHARACTERS = 1024 * 1024;
const MAX_IN_FLIGHT = 3;
/** A batch that takes this long is behind a lock or on a dead connection, and no longer holds back the next. */
const STALLED_MS = 1_000;
const MAX_WAITING = 10_000;

export interface Append {
  stream: string;
  position: number;
  record: string;
  open: boolean;
  after: string | undefined;
}

export type AppendResult = "appended" | "taken";

export interface PendingAppend extends Append {
  resolve(result: AppendResult): void;
  reject(error: unknown): void;
}

export interface AppendQueue {
  add(append: Append): Promise<AppendResult>;
  /** Resolves once every append that was added has its answer. */
  drain(): Promise<void>;
}

/**
 * Sends an append at once when none is in flight, and else in a batch with those that come while it waits.
 * `send` answers each append, or rejects for all of them.
 */
export function appendQueue(send: (batch: PendingAppend[]) => Promise<void>): AppendQueue {
  const waiting: PendingAppend[] = [];
  const unanswered = new Set<Promise<void>>();
  let inFlight = 0;
  let isFlushScheduled = false;

  function flush(): void {
    while (waiting.length > 0 && inFlight < MAX_IN_FLIGHT) dispatch(takeBatch());
  }

  function flushAfterThisTurn(): void {
    if (isFlushScheduled) return;
    isFlushScheduled = true;
    setImmediate(() => {
      isFlushScheduled = false;
      flush();
    });
  }

  function takeBatch(): PendingAppend[] {
    let count = 0;
    let characters = 0;
    for (const { record } of waiting) {
      characters += record.length;
      if (++count === MAX_BATCH || characters >= MAX_BATCH_CHARACTERS) break;
    }
    return waiting.splice(0, count);
  }

  function dispatch(batch: PendingAppend[]): void {
    let isCounted = true;
    function makeRoom(): void {
      if (!isCounted) return;
      isCounted = false;
      inFlight--;
      flush();
    }

    inFlight++;
    const stalled = setTimeout(makeRoom, STALLED_MS);
    const answered = send(batch)
      .catch((error) => {
        for (const { reject } of batch) reject(error);
      })
      .then(() => {
        clearTimeout(stalled);
        unanswered.delete(answered);
        makeRoom();
      });
    unanswered.add(answered);
  }

  return {
    add: (append) =>
      new Promise((resolve, reject) => {
        if (waiting.length >= MAX_WAITING) {
          throw new OncewardError(
            "store-unavailable",
            `${MAX_WAITING} appends are already waiting for PostgreSQL. Make fewer calls at once, or check its load.`,
          );
        }
        waiting.push({ ...append, resolve, reject });
        if (inFlight === 0 && !isFlushScheduled) flush();
        else flushAfterThisTurn();
      }),

    async drain() {
      for (flush(); unanswered.size > 0; ) await Promise.all(unanswered);
    },
  };
}
