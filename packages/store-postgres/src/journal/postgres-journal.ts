import type { Journal } from "@onceward/core/adapter";
import type { Database } from "../database.ts";
import { bytes, fromBase64 } from "../sql-text.ts";
import type { AppendQueue } from "./append-queue.ts";

const PAGE_RECORDS = 512;
const PAGE_BYTES = 1024 * 1024;
const MAX_PAGE_NAMES = 1_000;
const PRUNE_RECORDS = 2_000;
const MAX_POSITION = 2 ** 31 - 1;
/** No UTF-8 has this byte, so a prefix with it sorts after every name that has the prefix. */
const PAST_ALL_TEXT = Buffer.from([0xff]);

export function postgresJournal({ schema, query }: Database, appends: AppendQueue): Journal {
  return {
    append: (stream, position, record, open, after?: string) => appends.add({ stream, position, record, open, after }),

    async *read(stream, from) {
      const sql = `SELECT place, encode(content, 'base64'), length(content) FROM ${schema}.read($1, $2, $3, $4)`;
      for (let next = Math.min(from, MAX_POSITION); ; ) {
        const page = await query(sql, [bytes(stream), next, PAGE_RECORDS, PAGE_BYTES]);
        let size = 0;
        for (const [place, content = "", length] of page) {
          const position = Number(place);
          yield { position, record: fromBase64(content) };
          next = position + 1;
          size += Number(length);
        }
        if (page.length < PAGE_RECORDS && size < PAGE_BYTES) return;
      }
    },

    async list({ prefix, open, cursor, limit = 100 }) {
      const size = Math.min(limit, MAX_PAGE_NAMES);
      const rows = await query(
        `SELECT encode(stream, 'base64') FROM ${schema}.${open ? "open_streams WHERE" : "records WHERE position = 0 AND"}
         stream >= $1 AND stream < $2 ORDER BY stream LIMIT $3`,
        [bytes(cursor === undefined ? prefix : `${cursor}\0`), Buffer.concat([bytes(prefix), PAST_ALL_TEXT]), size + 1],
      );
      const streams = rows.slice(0, size).map(([name = ""]) => fromBase64(name));
      return rows.length > size ? { streams, cursor: streams.at(-1) } : { streams };
    },

    async prune(stream, last, tombstone) {
      const values = [bytes(stream), Math.min(last, MAX_POSITION), bytes(tombstone), PRUNE_RECORDS];
      for (let more = true; more; ) {
        const [row] = await query(`SELECT ${schema}.prune($1, $2, $3, $4)`, values);
        more = row?.[0] === "t";
      }
    },
  };
}
