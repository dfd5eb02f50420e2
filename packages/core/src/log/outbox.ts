import { OncewardError } from "../errors/onceward-error.ts";
import { FORMAT } from "../format/node.ts";
import { outboxStream, WATCHERS_STREAM } from "../format/stream-name.ts";
import type { Journal } from "../ports/journal.ts";
import type { RunRef } from "../ports/outcome.ts";

const MAX_LOST_RACES = 200;

/** Says that a record about these waiting calls is about to take `position` in the run. */
interface Mark extends RunRef {
  position: number;
  at: number;
  calls: string[];
}

/** Where a runtime leaves word for the workers. One for each runtime. */
export class Outbox {
  #isWatched: boolean;

  constructor(isWatched: boolean) {
    this.#isWatched = isWatched;
  }

  /**
   * Appends the mark to its run's outbox, at `from` or the first free position after that, and returns the next one.
   * A mark that lands twice, or whose record never comes, costs a worker a read and nothing else.
   */
  async mark(journal: Journal, from: number, mark: Mark): Promise<number> {
    this.#isWatched ||= await exists(journal, WATCHERS_STREAM);
    if (!this.#isWatched) return from;
    const stream = outboxStream(mark.tenant, mark.runId);
    const record = JSON.stringify({ format: FORMAT, ...mark });
    let next = from;
    for (let lost = 0; lost < MAX_LOST_RACES; lost++) {
      if ((await journal.append(stream, next, record, true)) === "appended") return next + 1;
      for await (const { position } of journal.read(stream, next)) next = position + 1;
    }
    throw new OncewardError(
      "store-unavailable",
      `Others kept writing to ${JSON.stringify(stream)} first. Try again, with fewer workers on one run.`,
    );
  }
}

async function exists(journal: Journal, stream: string): Promise<boolean> {
  for await (const _ of journal.read(stream, 0)) return true;
  return false;
}
