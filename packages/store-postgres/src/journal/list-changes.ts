import type { ChangesPage } from "@onceward/core/adapter";
import type { Row } from "../connection.ts";
import type { Database } from "../database.ts";
import { fromBase64 } from "../sql-text.ts";
import { nameRange } from "./list-streams.ts";

const PAGE_STREAMS = 2_000;
const PAGE_RECORDS = 20_000;
const CURSOR = /^pg1:(\d{1,19}):([\da-f]{64}|):((?:\d{1,19},?)*)(?::(.*))?$/s;
/** False of a row that a dump brought from another server, whose transaction ids mean nothing here. */
const WRITTEN_HERE = "xmin = written::xid";
const DIGEST = "encode(sha256(record), 'hex')";

/** A place in the order of transactions. They commit in another order, so it names those that it has passed too soon. */
interface Mark {
  written: string;
  /** Of a record that this transaction wrote. A restore or a failover that loses it can use the later ids again. */
  digest: string;
  /** Ids, joined by commas. */
  uncommitted: string;
}

/** The streams that were appended to since the cursor, or all of them when it cannot be trusted. */
export async function listChanges(database: Database, prefix: string, cursor = ""): Promise<ChangesPage> {
  const [, written, digest = "", uncommitted = "", after] = CURSOR.exec(cursor) ?? [];
  const mark = written === undefined ? undefined : { written, digest, uncommitted };
  if (mark && after !== undefined) return everyStream(database, prefix, mark, after);
  if (mark && (await stillStands(database, mark))) return streamsSince(database, prefix, mark);
  return everyStream(database, prefix, await markAt(database));
}

async function everyStream({ schema, query }: Database, prefix: string, mark: Mark, after?: string) {
  const rows = await query(
    `SELECT encode(stream, 'base64'), (SELECT max(position) FROM ${schema}.records WHERE stream = first.stream)
     FROM ${schema}.records first WHERE position = 0 AND stream >= $1 AND stream < $2 ORDER BY stream LIMIT $3`,
    [...nameRange(prefix, after), PAGE_STREAMS],
  );
  const streams = rows.map(streamOf);
  const more = rows.length === PAGE_STREAMS;
  return { streams, cursor: cursorOf(mark) + (more ? `:${streams.at(-1)?.stream}` : ""), more };
}

async function streamsSince(database: Database, prefix: string, since: Mark): Promise<ChangesPage> {
  const { schema, query } = database;
  const [pageEnd] = await query(
    `SELECT written FROM ${schema}.records WHERE written > $1 AND written < pg_snapshot_xmax(pg_current_snapshot())
     AND ${WRITTEN_HERE} ORDER BY written OFFSET $2 LIMIT 1`,
    [since.written, PAGE_RECORDS],
  );
  const until = await markAt(database, pageEnd?.[0]);
  // Materialized, so that the plan goes by what changed, and not by the prefix.
  const rows = await query(
    `WITH changed AS MATERIALIZED (
       SELECT stream, position FROM ${schema}.records WHERE (written > $3 AND written <= $4) OR written = ANY ($5)
     )
     SELECT encode(stream, 'base64'), max(position) FROM changed WHERE stream >= $1 AND stream < $2 GROUP BY stream`,
    [...nameRange(prefix), since.written, until.written, since.uncommitted.split(",").filter(Boolean)],
  );
  return { streams: rows.map(streamOf), cursor: cursorOf(until), more: pageEnd !== undefined };
}

/** At the newest committed append, or the newest up to `limit`. Rows are read after it is taken, so none is missed. */
async function markAt({ schema, query }: Database, limit?: string): Promise<Mark> {
  const [row] = await query(
    `SELECT written, ${DIGEST},
       array_to_string(ARRAY(SELECT id FROM pg_snapshot_xip(pg_current_snapshot()) id WHERE id < written), ',')
     FROM ${schema}.records WHERE written <= coalesce($1, pg_snapshot_xmax(pg_current_snapshot())) AND ${WRITTEN_HERE}
     ORDER BY written DESC LIMIT 1`,
    [limit],
  );
  const [written = "0", digest = "", uncommitted = ""] = row ?? [];
  return { written, digest, uncommitted };
}

async function stillStands({ schema, query }: Database, { written, digest }: Mark): Promise<boolean> {
  const sql = `SELECT FROM ${schema}.records WHERE written = $1 AND ${WRITTEN_HERE} AND ${DIGEST} = $2`;
  return (await query(sql, [written, digest])).length > 0;
}

const cursorOf = ({ written, digest, uncommitted }: Mark) => `pg1:${written}:${digest}:${uncommitted}`;
const streamOf = ([name = "", newest]: Row) => ({ stream: fromBase64(name), length: Number(newest) + 1 });
