import { QueryCommand } from "@aws-sdk/client-dynamodb";
import type { ListPage, ListQuery } from "@onceward/core/adapter";
import { type Item, number, OPEN_INDEX, positionOf, SHARDS, STREAMS_INDEX, streamKey, streamOf } from "./layout.ts";
import { decodeCursor, encodeCursor, type ListCursor } from "./list-cursor.ts";
import type { OpenMarks } from "./open-marks.ts";
import { streamPages } from "./stream-pages.ts";
import type { Table } from "./table.ts";

/** Each open stream costs a read of its own, so this bounds a page's work whatever the limit. */
const MAX_OPEN_ENTRIES = 100;

const LAST_RECORD = { ScanIndexForward: false, Limit: 1, ProjectionExpression: `sk, ${OPEN_INDEX.attribute}` };

/** Walks an index shard by shard. Within a shard, the entries of one stream lie together. */
export async function listStreams(table: Table, marks: OpenMarks, query: ListQuery): Promise<ListPage> {
  const { prefix, open, cursor, limit = 100 } = query;
  const index = open ? OPEN_INDEX : STREAMS_INDEX;
  const maxEntries = open ? Math.min(limit, MAX_OPEN_ENTRIES) : limit;
  const start: ListCursor = cursor === undefined ? { shard: 0 } : decodeCursor(cursor);
  let { shard, after } = start;
  const entries: Item[] = [];
  for (let queries = 0; queries < SHARDS && shard < SHARDS && entries.length < maxEntries; queries++) {
    const page = await table.send(
      new QueryCommand({
        TableName: table.name,
        IndexName: index.name,
        KeyConditionExpression: `${index.attribute} = :shard AND begins_with(pk, :prefix)`,
        ExpressionAttributeValues: { ":shard": number(shard), ":prefix": streamKey(prefix) },
        Limit: maxEntries - entries.length,
        ExclusiveStartKey: after,
      }),
    );
    entries.push(...(page.Items ?? []));
    after = page.LastEvaluatedKey;
    if (!after) shard++;
  }

  const named = [...new Set(entries.map(streamOf))];
  const matching = open ? await stillOpen(table, marks, named, entries) : named;
  const streams = matching.filter((stream) => stream !== start.stream);
  if (shard === SHARDS) return { streams };
  return { streams, cursor: encodeCursor({ shard, after, stream: named.at(-1) ?? start.stream }) };
}

/** Checks what the index says against the table, and has the marks that are out of date cleared. */
async function stillOpen(table: Table, marks: OpenMarks, streams: string[], entries: Item[]): Promise<string[]> {
  const lastRecords = new Map<string, Item | undefined>();
  await Promise.all(streams.map(async (stream) => lastRecords.set(stream, await lastRecord(table, stream))));
  for (const entry of entries) {
    const last = lastRecords.get(streamOf(entry));
    if (last && positionOf(entry) < positionOf(last)) marks.clearLater(streamOf(entry), positionOf(entry));
  }
  return streams.filter((stream) => lastRecords.get(stream)?.[OPEN_INDEX.attribute]);
}

async function lastRecord(table: Table, stream: string): Promise<Item | undefined> {
  for await (const [item] of streamPages(table, stream, { first: 0 }, LAST_RECORD)) if (item) return item;
  return undefined;
}
