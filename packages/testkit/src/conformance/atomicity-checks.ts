import assert from "node:assert/strict";
import { setImmediate as nextTurn } from "node:timers/promises";
import { MAX_RECORD_BYTES } from "@onceward/core/adapter";
import type { CheckContext, Checks } from "./check.ts";
import { listStreams, numbered, readStream, writeStream } from "./whole-streams.ts";

const MAX_REQUESTS = 100;
const RACED_STREAMS = 24;

/** Cuts the work short after no request, after one, and so on until it ends by itself. Each try has its own stream. */
async function cutOffAtEveryStep(
  context: CheckContext,
  steps: Record<"prepare" | "work" | "check", (stream: string) => Promise<unknown>>,
): Promise<void> {
  for (let requests = 0; requests < MAX_REQUESTS; requests++) {
    const stream = `${context.scope}${requests}/`;
    await steps.prepare(stream);
    const { wasCutOff } = await context.cutOffAfter(requests, () => steps.work(stream));
    await steps.check(stream);
    if (!wasCutOff) return;
  }
  assert.fail(`It took more than ${MAX_REQUESTS} requests.`);
}

function assertListedOpen({ journal, eventually }: CheckContext, prefix: string, streams: string[]): Promise<void> {
  return eventually(async () => {
    const listed = await listStreams(journal, { prefix, open: true });
    const hidden = streams.filter((stream) => !listed.includes(stream));
    assert.deepEqual(hidden, [], "A stream whose last record is open is not listed, so recovery would never find it.");
  });
}

/** Two reads, in this order, because one read need not be a snapshot. Answers whether records have gone. */
async function assertNoGapWithoutTombstone({ journal }: CheckContext, stream: string): Promise<boolean> {
  if ((await readStream(journal, stream, 1)).length === 3) return false;
  const [first] = await readStream(journal, stream);
  assert.ok(first?.record.startsWith("tombstone"), "Records were dropped before the tombstone was written.");
  return true;
}

export const atomicityChecks: Checks = {
  "stores an open record with its mark, wherever the append is cut off": (context) =>
    cutOffAtEveryStep(context, {
      prepare: (stream) => writeStream(context.journal, stream, ["closed"]),
      work: (stream) => context.instance(1).journal.append(stream, 1, "opens", true),
      async check(stream) {
        const landed = (await readStream(context.journal, stream, 1)).length > 0;
        if (landed) await assertListedOpen(context, stream, [stream]);
      },
    }),

  "clears a mark only with its record, wherever the append is cut off": (context) =>
    cutOffAtEveryStep(context, {
      prepare: (stream) => writeStream(context.journal, stream, ["open"], true),
      work: (stream) => context.instance(1).journal.append(stream, 1, "closes", false),
      async check(stream) {
        const landed = (await readStream(context.journal, stream, 1)).length > 0;
        if (!landed) await assertListedOpen(context, stream, [stream]);
      },
    }),

  async "keeps a stream open that a rival opens the moment that it has closed"(context) {
    const streams = numbered(context.scope, RACED_STREAMS);
    const race = async (stream: string, index: number) => {
      const [closer, opener] = [context.instance(index).journal, context.instance(index + 1).journal];
      await writeStream(closer, stream, ["opens"], true);
      const closing = closer.append(stream, 1, "closes", false);
      const reopen = async () => {
        await context.eventually(async () => assert.ok((await readStream(opener, stream, 1)).length > 0), nextTurn);
        await opener.append(stream, 2, "opens again", true);
      };
      await Promise.all([closing, reopen()]);
    };
    await Promise.all(streams.map(race));
    await assertListedOpen(context, context.scope, streams);
  },

  "writes the tombstone first, wherever a prune is cut off": (context) =>
    cutOffAtEveryStep(context, {
      prepare: (stream) => writeStream(context.journal, stream, numbered("record ", 4)),
      work: (stream) => context.instance(1).journal.prune(stream, 3, "tombstone"),
      check: (stream) => assertNoGapWithoutTombstone(context, stream),
    }),

  async "shows no reader a gap before the tombstone"(context) {
    // A large tombstone is slow to write, which gives the readers time to see what came before it.
    const tombstone = "tombstone".padEnd(MAX_RECORD_BYTES / 4, ".");
    for (const stream of numbered(context.scope, 6)) {
      await writeStream(context.journal, stream, numbered("record ", 4));
      let isPruning = true;
      const watch = async () => {
        while (isPruning && !(await assertNoGapWithoutTombstone(context, stream))) await nextTurn();
      };
      const pruning = context.instance(1).journal.prune(stream, 3, tombstone);
      await Promise.all([watch(), watch(), watch(), pruning.finally(() => (isPruning = false))]);
    }
  },
};
