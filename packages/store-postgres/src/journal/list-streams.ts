import type { ListPage, ListQuery } from "@onceward/core/adapter";
import type { Database } from "../database.ts";
import { bytes, fromBase64 } from "../sql-text.ts";

const MAX_PAGE_NAMES = 1_000;
/** No UTF-8 has this byte, so a prefix with it sorts after every name that has the prefix. */
const PAST_ALL_TEXT = Buffer.from([0xff]);

/** The bounds of the names that have the prefix and sort after `after`: the first is inclusive, and the second not. */
export function nameRange(prefix: string, after?: string): [Buffer, Buffer] {
  return [bytes(after === undefined ? prefix : `${after}\0`), Buffer.concat([bytes(prefix), PAST_ALL_TEXT])];
}

export async function listStreams({ schema, query }: Database, wanted: ListQuery): Promise<ListPage> {
  const { prefix, open, cursor, limit = 100 } = wanted;
  const size = Math.min(limit, MAX_PAGE_NAMES);
  const rows = await query(
    `SELECT encode(stream, 'base64') FROM ${schema}.${open ? "open_streams WHERE" : "records WHERE position = 0 AND"}
     stream >= $1 AND stream < $2 ORDER BY stream LIMIT $3`,
    [...nameRange(prefix, cursor), size + 1],
  );
  const streams = rows.slice(0, size).map(([name = ""]) => fromBase64(name));
  return rows.length > size ? { streams, cursor: streams.at(-1) } : { streams };
}
