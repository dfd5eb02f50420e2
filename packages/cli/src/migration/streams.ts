import type { Journal, JournalEntry } from "@onceward/core/adapter";

/** Enough for a store to put their appends in one commit. */
const STREAMS_AT_ONCE = 32;
/** Merely looking at a store writes here, which must not count as history. The next search builds it again. */
const SEARCH_INDEX = "search/";

export async function firstFrom(journal: Journal, stream: string, position: number): Promise<JournalEntry | undefined> {
  for await (const entry of journal.read(stream, position)) return entry;
  return undefined;
}

export async function* streamNames(journal: Journal, open = false): AsyncGenerator<string> {
  let cursor: string | undefined;
  do {
    const page = await journal.list({ prefix: "", open, cursor, limit: 1_000 });
    yield* page.streams.filter((stream) => !stream.startsWith(SEARCH_INDEX));
    cursor = page.cursor;
  } while (cursor !== undefined);
}

/** Visits every stream of a journal. After a failure it starts no more, and rejects once the others have ended. */
export async function eachStream(journal: Journal, visit: (stream: string) => Promise<void>): Promise<void> {
  // A loop that throws closes the generator, which ends the other loops.
  const names = streamNames(journal);
  const loop = async () => {
    for await (const stream of names) await visit(stream);
  };
  const endings = await Promise.allSettled(Array.from({ length: STREAMS_AT_ONCE }, loop));
  const failure = endings.find((ending) => ending.status === "rejected");
  if (failure) throw failure.reason;
}
