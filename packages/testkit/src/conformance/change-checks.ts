import assert from "node:assert/strict";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Journal } from "@onceward/core/adapter";
import { AWKWARD_TEXT } from "./awkward-text.ts";
import type { CheckContext, Checks } from "./check.ts";
import { numbered, writeStream } from "./whole-streams.ts";

const MAX_PAGES = 10_000;

/** The greatest length that was given for each stream, and the cursor to go on from. */
async function changesSince(journal: Required<Journal>, prefix: string, cursor?: string) {
  const lengths = new Map<string, number>();
  for (let pages = 0, next = cursor; pages < MAX_PAGES; pages++) {
    const page = await journal.changes({ prefix, cursor: next });
    for (const { stream, length } of page.streams) lengths.set(stream, Math.max(length, lengths.get(stream) ?? 0));
    next = page.cursor;
    if (!page.more) return { lengths, cursor: next };
  }
  assert.fail("The changes do not end.");
}

/** The method is optional, so a store without it has nothing to prove. */
function ifItListsChanges(check: (journal: Required<Journal>, context: CheckContext) => Promise<void>): Checks[string] {
  return async (context) => context.journal.changes && check(context.journal as Required<Journal>, context);
}

export const changeChecks: Checks = {
  "if it lists changes, names every stream under the prefix with no cursor, or a strange one": ifItListsChanges(
    async (journal, { scope }) => {
      const streams = AWKWARD_TEXT.map((text) => `${scope}in/${text}`);
      await Promise.all([...streams, `${scope}out`].map((stream) => writeStream(journal, stream, ["first", "second"])));
      for (const cursor of [undefined, "another store's", "7:0:72756E"]) {
        const { lengths } = await changesSince(journal, `${scope}in/`, cursor);
        assert.deepEqual(lengths, new Map(streams.map((stream) => [stream, 2])));
      }
    },
  ),

  "if it lists changes, misses none that is made while it does": ifItListsChanges(
    async (journal, { scope, instance }) => {
      const streams = numbered(scope, 12);
      let { lengths, cursor } = await changesSince(journal, scope);
      let isWriting = true;
      const writes = streams.map((stream, index) =>
        writeStream(instance(index).journal, stream, numbered("record ", 5)),
      );
      const writing = Promise.allSettled(writes).then(() => (isWriting = false));
      for (let isLastLook = false; !isLastLook; await nextTurn()) {
        isLastLook = !isWriting;
        const later = await changesSince(journal, scope, cursor);
        for (const [stream, length] of later.lengths) lengths.set(stream, Math.max(length, lengths.get(stream) ?? 0));
        cursor = later.cursor;
      }
      await Promise.all([...writes, writing]);
      assert.deepEqual(lengths, new Map(streams.map((stream) => [stream, 5])));
    },
  ),

  "if it lists changes, does so after a prune, whose positions stay taken": ifItListsChanges(
    async (journal, { scope }) => {
      await writeStream(journal, scope, numbered("record ", 4));
      const { cursor } = await changesSince(journal, scope);
      await journal.append(scope, 4, "closing", false);
      await journal.prune(scope, 4, "tombstone");
      assert.equal(await journal.append(scope, 2, "late", false), "taken");
      assert.equal((await changesSince(journal, scope, cursor)).lengths.get(scope), 5);
    },
  ),
};
