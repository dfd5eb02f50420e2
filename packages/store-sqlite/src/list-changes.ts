import type { ChangesPage } from "@onceward/core/adapter";
import type { Connection } from "./connection.ts";
import { textOf } from "./driver.ts";

const PAGE_ROWS = 4_000;

/**
 * Lists the streams that have grown, by rowid. Pruning keeps each stream's last row, so the highest rowid is never
 * deleted and never used again. A cursor names its row too, and counts only while that row has the same rowid, which
 * a VACUUM or a copy into another file may change.
 */
export function changeLister({ prepare }: Connection): (prefix: string, cursor: string | undefined) => ChangesPage {
  const selectRow = prepare<{ name: string }>(
    "SELECT rowid || ':' || position || ':' || hex(stream) AS name FROM records WHERE rowid = ?",
  );
  const selectPageEnd = prepare<{ last: number | null }>(
    `SELECT max(id) AS last FROM (SELECT rowid AS id FROM records WHERE rowid > ? ORDER BY rowid LIMIT ${PAGE_ROWS})`,
  );
  const selectStreams = prepare<{ bytes: Uint8Array; length: number }>(`
    SELECT CAST(grown.stream AS BLOB) AS bytes, (SELECT max(position) + 1 FROM records WHERE stream = grown.stream) AS length
    FROM (SELECT DISTINCT stream FROM records NOT INDEXED WHERE rowid > ? AND rowid <= ? AND stream >= ?) grown
  `);

  return (prefix, cursor = "") => {
    const rowid = Number.parseInt(cursor, 10) || 0;
    const from = selectRow.get(rowid)?.name === cursor ? rowid : 0;
    const to = selectPageEnd.get(from)?.last ?? from;
    const streams = selectStreams
      .all(from, to, prefix)
      .map(({ bytes, length }) => ({ stream: textOf(bytes), length }))
      .filter(({ stream }) => stream.startsWith(prefix));
    return { streams, cursor: selectRow.get(to)?.name ?? "", more: to - from >= PAGE_ROWS };
  };
}
