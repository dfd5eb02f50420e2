import type { ChangesPage } from "@onceward/core/adapter";
import type { Connection } from "../connection/connection.ts";
import { type KeyLayout, shardOf } from "../key-layout.ts";
import { LENGTHS } from "./journal-scripts.ts";
import { listStreams } from "./list-streams.ts";

const PAGE_STREAMS = 1_000;
const AFTER = "after:";
const FROM_THE_START = "start";

/** Names every stream each time. A log of changes would cost every append a command, and older releases keep none. */
export async function listChanges(
  connection: Connection,
  keys: KeyLayout,
  { prefix, cursor }: { prefix: string; cursor?: string },
): Promise<ChangesPage> {
  const after = cursor?.startsWith(AFTER + prefix) ? cursor.slice(AFTER.length) : undefined;
  const page = await listStreams(connection, keys, { prefix, cursor: after, limit: PAGE_STREAMS });

  async function measure(names: string[]): Promise<ChangesPage["streams"]> {
    if (names.length === 0) return [];
    const { reply } = await connection.run<string[]>(
      LENGTHS,
      names.map((name) => keys.stream(shardOf(name), name)),
      [],
    );
    return names.map((stream, index) => ({ stream, length: Number(reply[index]) }));
  }

  const shards = () => [...new Set(page.streams.map(shardOf))];
  const inShard = (shard: number) => measure(page.streams.filter((name) => shardOf(name) === shard));
  const streams = await connection.acrossShards(
    () => measure(page.streams),
    async () => (await Promise.all(shards().map(inShard))).flat(),
  );
  return {
    streams,
    cursor: page.cursor === undefined ? FROM_THE_START : AFTER + page.cursor,
    more: page.cursor !== undefined,
  };
}
