import { asStoreError } from "../errors/onceward-error.ts";
import type { Journal, JournalEntry } from "../ports/journal.ts";
import { backoffMs, sleep, withDeadline } from "../time/deadline.ts";
import type { Environment } from "../time/environment.ts";

const MAX_TRIES = 6;
const MAX_BACKOFF_MS = 250;

/**
 * Gives every call to a journal a deadline, a few more tries and a coded error. Repeating an append is safe because
 * it repeats the same bytes at the same position: whoever gets "taken" reads that position to see whose record it is.
 */
export function journalClient(
  journal: Journal,
  environment: Environment,
  { timeoutMs, background }: { timeoutMs: number; background: boolean },
): Journal {
  const inTime = <T>(work: Promise<T>) => withDeadline(environment, timeoutMs, "The journal", work, background);

  async function backOffOrThrow(thrown: unknown, tries: number, since: number): Promise<void> {
    const error = asStoreError(thrown, "The journal");
    // Twice the deadline, so that a call which hung is still tried once more.
    const outOfTime = environment.now() - since >= 2 * timeoutMs;
    if (error.code !== "store-unavailable" || tries >= MAX_TRIES || outOfTime) throw error;
    await sleep(environment, backoffMs(environment, tries - 1, MAX_BACKOFF_MS), { background });
  }

  async function persist<T>(work: () => Promise<T>): Promise<T> {
    const since = environment.now();
    for (let tries = 1; ; tries++) {
      try {
        return await inTime(work());
      } catch (thrown) {
        await backOffOrThrow(thrown, tries, since);
      }
    }
  }

  async function* read(stream: string, from: number): AsyncGenerator<JournalEntry> {
    let next = from;
    let since = environment.now();
    for (let tries = 1; ; tries++) {
      let entries: AsyncIterator<JournalEntry> | undefined;
      try {
        entries = journal.read(stream, next)[Symbol.asyncIterator]();
        for (let step = await inTime(entries.next()); !step.done; step = await inTime(entries.next())) {
          next = step.value.position + 1;
          yield step.value;
          tries = 1;
          since = environment.now();
        }
        return;
      } catch (thrown) {
        await backOffOrThrow(thrown, tries, since);
      } finally {
        // Not awaited: an iterator that hangs would hang here too.
        Promise.resolve(entries?.return?.()).catch(() => {});
      }
    }
  }

  const changes = journal.changes?.bind(journal);
  return {
    ...(changes && { changes: (query) => persist(() => changes(query)) }),
    read,
    append: (stream, position, record, open, after) =>
      persist(() => journal.append(stream, position, record, open, after)),
    list: (query) => persist(() => journal.list(query)),
    prune: (stream, last, tombstone) => persist(() => journal.prune(stream, last, tombstone)),
  };
}

/** Every page of a listing. */
export async function* listPages(journal: Journal, prefix: string, open = false): AsyncGenerator<string[]> {
  let cursor: string | undefined;
  do {
    const page = await journal.list({ prefix, open, cursor });
    yield page.streams;
    cursor = page.cursor;
  } while (cursor !== undefined);
}
