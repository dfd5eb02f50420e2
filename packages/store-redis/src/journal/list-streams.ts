import { OncewardError } from "@onceward/core";
import type { ListPage, ListQuery } from "@onceward/core/adapter";
import type { Connection } from "../connection/connection.ts";
import { type KeyLayout, SHARD_COUNT, shardOf } from "../key-layout.ts";
import { LIST } from "./journal-scripts.ts";

const MAX_PAGE = 1_000;
const SHARDS = Array.from({ length: SHARD_COUNT }, (_, shard) => shard);

/** Walks the shards' indexes in turn. The cursor is the last name given, which also tells its shard. */
export async function listStreams(connection: Connection, keys: KeyLayout, query: ListQuery): Promise<ListPage> {
  const { prefix, open, cursor, limit = 100 } = query;
  if (!Number.isInteger(limit) || limit < 1) {
    throw new OncewardError("invalid-request", "The `limit` of a listing must be a whole number, 1 or more.");
  }
  if (cursor !== undefined && !cursor.startsWith(prefix)) {
    throw new OncewardError("invalid-request", "This cursor is from another listing. Start again without it.");
  }
  const pageSize = Math.min(limit, MAX_PAGE);
  const indexes = SHARDS.slice(cursor === undefined ? 0 : shardOf(cursor)).map(
    open ? keys.openStreams : keys.allStreams,
  );

  async function walk(groups: string[][]): Promise<ListPage> {
    const streams: string[] = [];
    let from = cursor === undefined ? `[${prefix}` : `(${cursor}`;
    for (const group of groups) {
      const { reply } = await connection.run<string[]>(LIST, group, [prefix, from, pageSize - streams.length]);
      streams.push(...reply);
      if (streams.length === pageSize) return { streams, cursor: streams.at(-1) };
      from = `[${prefix}`;
    }
    return { streams };
  }

  return connection.acrossShards(
    () => walk([indexes]),
    () => walk(indexes.map((index) => [index])),
  );
}
