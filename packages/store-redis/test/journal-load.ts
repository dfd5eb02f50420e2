import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";

export async function recordsOf(journal, stream, from = 0) {
  const records = [];
  for await (const { record } of journal.read(stream, from)) records.push(record);
  return records;
}

export async function namesOf(journal, query) {
  const names = [];
  let cursor: string | undefined;
  do {
    const page = await journal.list({ ...query, cursor });
    names.push(...page.streams);
    cursor = page.cursor;
  } while (cursor !== undefined);
  return names.sort();
}

/** Writers that each fill a stream as core does: after an outage, the same bytes go to the same position again. */
export function startLoad(journal, writerCount = 24) {
  const acknowledged = new Map(Array.from({ length: writerCount }, (_, index) => [`load/${index}`, []]));
  let stopping = false;
  let failure: unknown;

  async function write([stream, records]) {
    for (let unsettled = false; unsettled || !stopping; await sleep(1)) {
      const record = `${stream} at ${records.length}`;
      try {
        await journal.append(stream, records.length, record, records.length % 2 === 0);
        records.push(record);
        unsettled = false;
      } catch (error) {
        if (error.code !== "store-unavailable") throw error;
        unsettled = true;
      }
    }
  }

  const writers = [...acknowledged].map((entry) =>
    write(entry).catch((error) => {
      failure ??= error;
    }),
  );
  const shortest = () => Math.min(...[...acknowledged.values()].map((records) => records.length));

  return {
    /** Resolves once every writer has had ten more records acknowledged. */
    async progress() {
      const goal = Math.max(...[...acknowledged.values()].map((records) => records.length)) + 10;
      await expect.poll(() => failure !== undefined || shortest() >= goal).toBe(true);
      expect(failure).toBeUndefined();
    },

    /** The journal must hold just what was acknowledged, and its indexes must agree. */
    async stopAndVerify() {
      stopping = true;
      await Promise.all(writers);
      expect(failure).toBeUndefined();
      for (const [stream, records] of acknowledged) expect(await recordsOf(journal, stream)).toEqual(records);
      const streams = [...acknowledged.keys()].sort();
      expect(await namesOf(journal, { prefix: "load/" })).toEqual(streams);
      expect(await namesOf(journal, { prefix: "load/", open: true })).toEqual(
        streams.filter((stream) => acknowledged.get(stream).length % 2 === 1),
      );
    },
  };
}
