import { setTimeout as sleep } from "node:timers/promises";
import { OncewardError } from "@onceward/core";
import type { Journal } from "@onceward/core/adapter";
import { copyStream, type Journals, progressOf } from "./copy-stream.ts";
import { type Inventory, takeInventory } from "./inventory.ts";
import { eachStream, firstFrom, streamNames } from "./streams.ts";

export interface MigrationOptions {
  /** How long the source must stay unchanged before anything is copied. */
  watchMs: number;
  /** Runs one pass over the streams, which calls `tick` for each. */
  pass<Result>(verb: string, work: (tick: () => void) => Promise<Result>): Promise<Result>;
  onWatch(): void;
}

/** What both stores now hold, and how many of those records this run had to copy. */
export interface Migration extends Inventory {
  copied: number;
}

/** Makes the target's journal equal to the source's. It never writes to the source, and is safe to repeat. */
export async function migrate(journals: Journals, { watchMs, pass, onWatch }: MigrationOptions): Promise<Migration> {
  const { source, target } = journals;
  const inventoryOf = (verb: string, journal: Journal) => pass(verb, (tick) => takeInventory(journal, tick));

  const before = await inventoryOf("Read", source);
  if (before.records === 0) {
    throw new OncewardError("invalid-request", "The source is empty. Check --from, with its prefix or schema.");
  }
  await pass("Compared", (tick) => eachStream(target, (stream) => progressOf(journals, stream).then(tick)));

  async function requireQuietSource(): Promise<void> {
    if ((await inventoryOf("Read again", source)).digest === before.digest) return;
    throw new OncewardError(
      "in-progress",
      "The source is still being written. Stop every worker and MCP proxy that uses it, and run this again.",
    );
  }

  if (watchMs > 0) {
    onWatch();
    await sleep(watchMs);
    await requireQuietSource();
  }

  const open = new Set<string>();
  for await (const stream of streamNames(source, true)) {
    if (await firstFrom(source, stream, 0)) open.add(stream);
  }
  let copied = 0;
  await pass("Copied", (tick) =>
    eachStream(source, async (stream) => {
      const records = await copyStream(journals, stream, open.has(stream));
      copied += records;
      tick();
    }),
  );

  const copy = await inventoryOf("Verified", target);
  const unmarked = new Set(open);
  for await (const stream of streamNames(target, true)) unmarked.delete(stream);
  await requireQuietSource();
  if (copy.digest !== before.digest || unmarked.size > 0) {
    throw new OncewardError(
      "conflict",
      `The copy differs from the source: it has ${copy.records} records against ${before.records}, and lists ` +
        `${open.size - unmarked.size} of ${open.size} open runs. Do not use it. Its listings may lag, so run this again.`,
    );
  }
  return { ...before, copied };
}
