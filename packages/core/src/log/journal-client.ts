import { asStoreError } from "../errors/onceward-error.ts";
import type { Journal, JournalEntry } from "../ports/journal.ts";
import { backoffMs, RollingDeadline, sleep, withDeadline } from "../time/deadline.ts";
import type { Environment } from "../time/environment.ts";

const MAX_TRIES = 6;
const MAX_BACKOFF_MS = 250;

interface Client {
  journal: Journal;
  environment: Environment;
  timeoutMs: number;
  background: boolean;
}

/**
 * Gives every call to a journal a deadline, a few more tries and a coded error. Repeating an append is safe because
 * it repeats the same bytes at the same position: whoever gets "taken" reads that position to see whose record it is.
 */
export function journalClient(
  journal: Journal,
  environment: Environment,
  { timeoutMs, background }: { timeoutMs: number; background: boolean },
): Journal {
  const client: Client = { journal, environment, timeoutMs, background };
  const changes = journal.changes?.bind(journal);
  return {
    ...(changes && { changes: (query) => persist(client, () => changes(query)) }),
    read: (stream, from) => read(client, stream, from),
    append: (stream, position, record, open, after) =>
      persist(client, () => journal.append(stream, position, record, open, after)),
    list: (query) => persist(client, () => journal.list(query)),
    prune: (stream, last, tombstone) => persist(client, () => journal.prune(stream, last, tombstone)),
  };
}

async function persist<T>(client: Client, work: () => Promise<T>): Promise<T> {
  const { environment, timeoutMs, background } = client;
  const since = environment.now();
  for (let tries = 1; ; tries++) {
    try {
      return await withDeadline(environment, timeoutMs, "The journal", work(), background);
    } catch (thrown) {
      await backOffOrThrow(client, thrown, tries, since);
    }
  }
}

async function* read(client: Client, stream: string, from: number): AsyncGenerator<JournalEntry> {
  const { journal, environment, timeoutMs, background } = client;
  let next = from;
  let since = environment.now();
  for (let tries = 1; ; tries++) {
    const deadline = new RollingDeadline(environment, timeoutMs, "The journal", background);
    let entries: AsyncIterator<JournalEntry> | undefined;
    try {
      entries = journal.read(stream, next)[Symbol.asyncIterator]();
      for (let step = await deadline.meet(entries.next()); !step.done; step = await deadline.meet(entries.next())) {
        next = step.value.position + 1;
        yield step.value;
        tries = 1;
        since = environment.now();
      }
      return;
    } catch (thrown) {
      await backOffOrThrow(client, thrown, tries, since);
    } finally {
      deadline.stop();
      // Not awaited: an iterator that hangs would hang here too.
      Promise.resolve(entries?.return?.()).catch(() => {});
    }
  }
}

async function backOffOrThrow(client: Client, thrown: unknown, tries: number, since: number): Promise<void> {
  const { environment, timeoutMs, background } = client;
  const error = asStoreError(thrown, "The journal");
  // Twice the deadline, so that a call which hung is still tried once more.
  const outOfTime = environment.now() - since >= 2 * timeoutMs;
  if (error.code !== "store-unavailable" || tries >= MAX_TRIES || outOfTime) throw error;
  await sleep(environment, backoffMs(environment, tries - 1, MAX_BACKOFF_MS), { background });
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
