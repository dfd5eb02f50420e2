import { OncewardError } from "@onceward/core";
import type { Journal } from "@onceward/core/adapter";
import { firstFrom } from "./streams.ts";

/** A store takes no gaps, so this holds the place of each pruned record until the copy is pruned in its turn. */
const FILLER = "onceward.migrate/1: a pruned record";

export interface Journals {
  source: Journal;
  target: Journal;
}

/** How much of a stream the target holds. */
interface Progress {
  /** The first position that is still to be copied. */
  next: number;
  hasFillers: boolean;
}

/** Refuses a stream of the target that is not the start of the source's, which is all that a migration can leave. */
export async function progressOf({ source, target }: Journals, stream: string): Promise<Progress> {
  const progress = { next: 0, hasFillers: false };
  const originals = source.read(stream, 0)[Symbol.asyncIterator]();
  try {
    let original: Awaited<ReturnType<typeof originals.next>> | undefined;
    for await (const { position, record } of target.read(stream, 0)) {
      original ??= await originals.next();
      if (original.done) throw otherHistory(stream, position);
      if (record === FILLER && position > 0 && position < original.value.position) progress.hasFillers = true;
      else if (position === original.value.position && record === original.value.record) original = undefined;
      else throw otherHistory(stream, position);
      progress.next = position + 1;
    }
    return progress;
  } finally {
    await originals.return?.();
  }
}

/** Copies what the target lacks of a stream, as it is stored, and counts those records. */
export async function copyStream(journals: Journals, stream: string, isOpen: boolean): Promise<number> {
  const { source, target } = journals;
  let { next, hasFillers } = await progressOf(journals, stream);
  let copied = 0;

  async function append(record: string, open: boolean): Promise<void> {
    const position = next++;
    if ((await target.append(stream, position, record, open)) === "appended") return;
    // The store's client may have sent it twice.
    if ((await firstFrom(target, stream, position))?.record !== record) throw otherHistory(stream, position);
  }

  const firstKept = (await firstFrom(source, stream, 1))?.position ?? 1;
  for await (const { position, record } of source.read(stream, next)) {
    if (position > next && (position !== firstKept || next === 0)) throw strangeGap(stream, next);
    hasFillers ||= position > next;
    while (next < position) await append(FILLER, false);
    // Only the last record's mark counts, and no store tells the earlier ones'.
    await append(record, isOpen);
    copied++;
  }
  const tombstone = hasFillers ? await firstFrom(source, stream, 0) : undefined;
  if (tombstone) await target.prune(stream, firstKept, tombstone.record);
  return copied;
}

function otherHistory(stream: string, position: number): OncewardError {
  return new OncewardError(
    "conflict",
    `The target has other history: its record ${position} of ${JSON.stringify(stream)} is not the source's. ` +
      "Two histories cannot be merged. Migrate into an empty store.",
  );
}

function strangeGap(stream: string, position: number): OncewardError {
  return new OncewardError(
    "journal-corrupt",
    `The source lacks record ${position} of ${JSON.stringify(stream)}. If its pruning was interrupted, finish that ` +
      "with `onceward prune`, and migrate into an empty store. Otherwise restore the source from a backup.",
  );
}
