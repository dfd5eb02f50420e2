import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { ListQuery } from "@onceward/core/adapter";
import { AWKWARD_TEXT, longestNames } from "./awkward-text.ts";
import type { CheckContext, Checks } from "./check.ts";
import { listStreams, numbered, writeStream } from "./whole-streams.ts";

/** How many streams that are no longer open the index may go on naming. */
const A_FEW = 3;

function assertListed({ journal, eventually }: CheckContext, query: ListQuery, streams: string[]): Promise<void> {
  return eventually(async () => assert.deepEqual(await listStreams(journal, query), streams.toSorted()));
}

async function writeAll({ journal }: CheckContext, streams: string[], open: boolean): Promise<void> {
  await Promise.all(streams.map((stream) => writeStream(journal, stream, ["first", "second"], open)));
}

/** Lists twice, a moment apart, so that a late clearing of an old mark has time to do its harm. */
async function assertStayOpen(context: CheckContext, streams: string[]): Promise<void> {
  await assertListed(context, { prefix: context.scope, open: true }, streams);
  await sleep(200);
  await assertListed(context, { prefix: context.scope, open: true }, streams);
}

export const listingChecks: Checks = {
  async "lists nothing under an unused prefix"({ journal, scope }) {
    assert.deepEqual(await listStreams(journal, { prefix: scope }), []);
    assert.deepEqual(await listStreams(journal, { prefix: scope, open: true }), []);
  },

  async "names each stream once, across pages of any size"(context) {
    const [open, closed] = [numbered(`${context.scope}open`, 105), numbered(`${context.scope}closed`, 7)];
    await writeAll(context, open, true);
    await writeAll(context, closed, false);
    for (const limit of [undefined, 7, 105, 1_000]) {
      await assertListed(context, { prefix: context.scope, limit }, [...open, ...closed]);
      await assertListed(context, { prefix: context.scope, limit, open: true }, open);
    }
    await assertListed(context, { prefix: `${context.scope}closed`, limit: 1, open: false }, closed);
  },

  async "matches a prefix as literal text"(context) {
    const prefixes = AWKWARD_TEXT.map((text) => context.scope + text);
    const streams = [...prefixes, ...prefixes.map((prefix) => `${prefix}~tail`)];
    await writeAll(context, streams, true);
    for (const prefix of prefixes) {
      const matching = streams.filter((stream) => stream.startsWith(prefix));
      await assertListed(context, { prefix }, matching);
      await assertListed(context, { prefix, open: true }, matching);
    }
  },

  async "pages through odd and long names"(context) {
    const { scope } = context;
    const streams = [scope, ...AWKWARD_TEXT.map((text) => scope + text), ...longestNames(scope)];
    await writeAll(context, streams, true);
    await assertListed(context, { prefix: scope, limit: 1 }, streams);
    await assertListed(context, { prefix: scope, limit: 2, open: true }, streams);
  },

  async "lists under an empty prefix"({ journal, scope, eventually }) {
    await writeStream(journal, scope, ["first"], true);
    await eventually(async () => {
      for (const open of [false, true]) {
        assert.ok((await listStreams(journal, { prefix: "", open, limit: 1_000 })).includes(scope));
      }
    });
  },

  async "lists a stream as open from whichever record opens it"(context) {
    const { journal, scope } = context;
    await writeAll(context, [`${scope}late`, `${scope}never`], false);
    await journal.append(`${scope}late`, 2, "third", true);
    await journal.append(`${scope}early`, 0, "first", true);
    await assertListed(context, { prefix: scope, open: true }, [`${scope}early`, `${scope}late`]);
  },

  async "stops listing streams as open once they close"(context) {
    const { journal, scope, eventually } = context;
    const streams = numbered(scope, 20);
    await writeAll(context, streams, true);
    await assertListed(context, { prefix: scope, open: true }, streams);
    await Promise.all(streams.map((stream) => journal.append(stream, 2, "third", false)));
    await eventually(async () => {
      const { length } = await listStreams(journal, { prefix: scope, open: true });
      assert.ok(length <= A_FEW, `${length} of 20 closed streams are still listed as open.`);
    });
    await assertListed(context, { prefix: scope }, streams);
  },

  async "keeps a stream open that opens, closes and opens in quick succession"(context) {
    const streams = numbered(context.scope, 12);
    const flicker = async (stream: string) => {
      for (let position = 0; position < 5; position++) {
        await context.journal.append(stream, position, "record", position % 2 === 0);
      }
    };
    await Promise.all(streams.map(flicker));
    await assertStayOpen(context, streams);
  },

  async "keeps a stream open when a closing append loses, or is repeated late"(context) {
    const { journal, scope } = context;
    await writeStream(journal, scope, ["opens"], true);
    await journal.append(scope, 1, "closes", false);
    await journal.append(scope, 2, "opens again", true);
    assert.equal(await journal.append(scope, 1, "closes", false), "taken");
    assert.equal(await journal.append(scope, 2, "a rival closes", false), "taken");
    await assertStayOpen(context, [scope]);
  },
};
