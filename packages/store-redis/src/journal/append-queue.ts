import { isOncewardError, OncewardError } from "@onceward/core";

/** A batch of this size goes at once, so that Redis works on it while the next one is put together. */
const EAGER_BATCH = 16;
const MAX_BATCH = 32;
const MAX_BATCH_CHARACTERS = 1024 * 1024;
const MAX_IN_FLIGHT = 4;
const MAX_WAITING = 10_000;

export interface Append {
  stream: string;
  shard: number;
  position: number;
  record: string;
  open: boolean;
  /** How the record before begins, or "" if the writer does not say. */
  after: string;
}

export type AppendResult = "appended" | "taken";

/** Answers each append, in order. */
export type SendBatch = (batch: Append[]) => Promise<(AppendResult | OncewardError)[]>;

interface Waiter {
  append: Append;
  resolve(result: AppendResult): void;
  reject(error: unknown): void;
}

/** Sends an append at once when none is in flight, and else in a batch with those of the same event-loop turn. */
export function appendQueue(send: SendBatch): (append: Append) => Promise<AppendResult> {
  const waiting: Waiter[] = [];
  let inFlight = 0;
  let flushIsScheduled = false;

  function flush(): void {
    while (waiting.length > 0 && inFlight < MAX_IN_FLIGHT) void dispatch(takeBatch());
  }

  function flushAfterThisTurn(): void {
    if (flushIsScheduled) return;
    flushIsScheduled = true;
    setImmediate(() => {
      flushIsScheduled = false;
      flush();
    });
  }

  function takeBatch(): Waiter[] {
    let count = 0;
    let characters = 0;
    for (const { append } of waiting) {
      characters += append.record.length;
      if (++count === MAX_BATCH || characters >= MAX_BATCH_CHARACTERS) break;
    }
    return waiting.splice(0, count);
  }

  async function dispatch(batch: Waiter[]): Promise<void> {
    inFlight++;
    try {
      const results = await send(batch.map(({ append }) => append));
      batch.forEach(({ resolve, reject }, index) => {
        const result = results[index];
        if (typeof result === "string") resolve(result);
        else reject(result);
      });
    } catch (error) {
      // In an outage, the appends further back would each sit out the deadlines of all the batches ahead.
      const failed = isOncewardError(error, "store-unavailable") ? [...batch, ...waiting.splice(0)] : batch;
      for (const { reject } of failed) reject(error);
    }
    inFlight--;
    flush();
  }

  return (append) =>
    new Promise((resolve, reject) => {
      if (waiting.length >= MAX_WAITING) {
        throw new OncewardError(
          "store-unavailable",
          `${MAX_WAITING} appends are already waiting for Redis. Make fewer calls at once, or check its load.`,
        );
      }
      waiting.push({ append, resolve, reject });
      if (inFlight === 0 || waiting.length >= EAGER_BATCH) flush();
      else flushAfterThisTurn();
    });
}
