import type { Journal } from "@onceward/core/adapter";
import type { Database } from "../database.ts";
import { bytes, fromBase64 } from "../sql-text.ts";
import { dropProofsOfStream } from "../transactional/proofs.ts";
import type { AppendQueue } from "./append-queue.ts";
import { listChanges } from "./list-changes.ts";
import { listStreams } from "./list-streams.ts";

const PAGE_RECORDS = 512;
const PAGE_BYTES = 1024 * 1024;
const PRUNE_RECORDS = 2_000;
const MAX_POSITION = 2 ** 31 - 1;

export function postgresJournal(database: Database, appends: AppendQueue): Journal {
  const { schema, query } = database;
  return {
    append: (stream, position, record, open, after) => appends.add({ stream, position, record, open, after }),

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

    list: (wanted) => listStreams(database, wanted),

    changes: ({ prefix, cursor }) => listChanges(database, prefix, cursor),

    async prune(stream, last, tombstone) {
      // First, since nobody comes back to a run whose pruning has ended. It is closed, so nothing in it is in doubt.
      await dropProofsOfStream(database, stream);
      const values = [bytes(stream), Math.min(last, MAX_POSITION), bytes(tombstone), PRUNE_RECORDS];
      for (let more = true; more; ) {
        const [row] = await query(`SELECT ${schema}.prune($1, $2, $3, $4)`, values);
        more = row?.[0] === "t";
      }
    },
  };
}
