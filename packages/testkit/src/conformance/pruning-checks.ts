import assert from "node:assert/strict";
import type { Checks } from "./check.ts";
import { assertStream, listStreams, numbered, readStream, writeStream } from "./whole-streams.ts";

const TOMBSTONE = "tombstone \0\u{1faa6}";
const tombstone = { position: 0, record: TOMBSTONE };
const kept = (position: number) => ({ position, record: `record ${position}` });

export const pruningChecks: Checks = {
  async "leaves the tombstone, and the records from last on in their positions"({ journal, scope }) {
    await writeStream(journal, scope, numbered("record ", 6));
    await journal.prune(scope, 4, TOMBSTONE);
    assert.deepEqual(await readStream(journal, scope), [tombstone, kept(4), kept(5)]);
    assert.deepEqual(await readStream(journal, scope, 2), [kept(4), kept(5)]);
  },

  async "keeps the first and last positions taken, and the next one free"({ journal, scope }) {
    await writeStream(journal, scope, numbered("record ", 4));
    await journal.prune(scope, 3, TOMBSTONE);
    assert.equal(await journal.append(scope, 0, "a new beginning", true), "taken");
    assert.equal(await journal.append(scope, 3, "rival", true), "taken");
    assert.equal(await journal.append(scope, 4, "record 4", false), "appended");
    assert.deepEqual(await readStream(journal, scope), [tombstone, kept(3), kept(4)]);
  },

  async "leaves only the tombstone when last is past the end"({ journal, scope }) {
    for (const last of [3, 4, 1_000_000]) {
      await writeStream(journal, scope + last, numbered("record ", 3));
      await journal.prune(scope + last, last, TOMBSTONE);
      assert.deepEqual(await readStream(journal, scope + last), [tombstone]);
      assert.equal(await journal.append(scope + last, 0, "a new beginning", false), "taken");
    }
  },

  async "replaces only record 0 when nothing lies between"({ journal, scope }) {
    for (const last of [0, 1]) {
      await writeStream(journal, scope + last, numbered("record ", 2));
      await journal.prune(scope + last, last, TOMBSTONE);
      assert.deepEqual(await readStream(journal, scope + last), [tombstone, kept(1)]);
    }
  },

  async "is safe to repeat, also concurrently, on a long stream"({ journal, scope }) {
    await writeStream(journal, scope, numbered("record ", 60));
    await Promise.all([1, 2, 3].map(() => journal.prune(scope, 59, TOMBSTONE)));
    assert.deepEqual(await readStream(journal, scope), [tombstone, kept(59)]);
    await journal.prune(scope, 59, TOMBSTONE);
    assert.deepEqual(await readStream(journal, scope), [tombstone, kept(59)]);
  },

  async "does not create a stream that does not exist"({ journal, scope }) {
    await journal.prune(scope, 5, TOMBSTONE);
    await assertStream(journal, scope, []);
    assert.deepEqual(await listStreams(journal, { prefix: scope }), []);
    await writeStream(journal, scope, ["first"]);
  },

  async "touches no other stream, and keeps the pruned one listed"({ journal, scope, eventually }) {
    const records = numbered("record ", 4);
    const others = [scope, `${scope}a`, `${scope}%1`, `${scope}%\0`];
    for (const stream of [`${scope}%`, ...others]) await writeStream(journal, stream, records);
    await journal.prune(`${scope}%`, 3, TOMBSTONE);
    for (const stream of others) await assertStream(journal, stream, records);
    await eventually(async () => {
      assert.deepEqual(await listStreams(journal, { prefix: scope }), [`${scope}%`, ...others].sort());
    });
  },
};
