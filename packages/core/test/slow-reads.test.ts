import { expect, it } from "vitest";
import { journalClient } from "../src/log/journal-client.ts";
import { forever } from "./support/journal-tap.ts";
import { SECOND, virtualClock } from "./support/virtual-clock.ts";

const TIMEOUT_MS = 5 * SECOND;

/** Reads ten records. Says at which position, and after how long, each try began. */
async function readTen({ beforeRecord = () => {}, afterRecord = () => {} }) {
  const clock = virtualClock();
  const since = clock.now();
  const [tries, positions] = [[], []];
  async function* read(_stream, from) {
    tries.push({ from, afterMs: clock.now() - since });
    for (let position = from; position < 10; position++) {
      await beforeRecord(clock, position, tries.length);
      yield { position, record: "" };
    }
  }
  const client = journalClient({ read }, clock.environment(), { timeoutMs: TIMEOUT_MS, background: false });
  async function readAll() {
    for await (const { position } of client.read("run", 0)) {
      positions.push(position);
      await afterRecord(clock);
    }
  }
  await clock.finish(readAll());
  expect(positions).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
  expect(clock.pendingTimers()).toBe(0);
  return tries;
}

it("gives each record of a read the whole deadline", async () => {
  expect(await readTen({ beforeRecord: (clock) => clock.sleep(TIMEOUT_MS - 1) })).toHaveLength(1);
});

it("does not count the time that the reader takes", async () => {
  const beforeRecord = (clock) => clock.sleep(TIMEOUT_MS - 1);
  expect(await readTen({ beforeRecord, afterRecord: (clock) => clock.sleep(3 * TIMEOUT_MS) })).toHaveLength(1);
});

it("goes on from a record that hung, one deadline after asking for it", async () => {
  const beforeRecord = (clock, position, tries) => (position === 3 && tries === 1 ? forever() : clock.sleep(SECOND));
  const [, { from, afterMs }] = await readTen({ beforeRecord });
  expect(from).toBe(3);
  expect(afterMs).toBeCloseTo(3 * SECOND + TIMEOUT_MS, -2);
});
