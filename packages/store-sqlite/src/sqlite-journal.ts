import { setImmediate as nextTurn } from "node:timers/promises";
import { OncewardError } from "@onceward/core";
import type { Journal } from "@onceward/core/adapter";
import type { Connection } from "./connection.ts";
import { textOf } from "./driver.ts";

/** How many records are read or dropped before the event loop gets a turn. */
const PAGE_RECORDS = 128;
const MAX_PAGE_NAMES = 1_000;

export function sqliteJournal({ prepare, read, write }: Connection): Journal {
  const selectLast = prepare<{ last: number | null }>("SELECT max(position) AS last FROM records WHERE stream = ?");
  const insertRecord = prepare("INSERT INTO records (stream, position, record) VALUES (?, ?, ?)");
  const markOpen = prepare("INSERT OR IGNORE INTO open_streams (stream) VALUES (?)");
  const markClosed = prepare("DELETE FROM open_streams WHERE stream = ?");
  const selectPage = prepare<{ position: number; bytes: Uint8Array }>(`
    SELECT position, CAST(record AS BLOB) AS bytes FROM records
    WHERE stream = ? AND position >= ? AND record IS NOT NULL ORDER BY position LIMIT ${PAGE_RECORDS}
  `);
  const replaceFirst = prepare("UPDATE records SET record = ? WHERE stream = ? AND position = 0");
  const deletePage = prepare(`
    DELETE FROM records WHERE rowid IN
      (SELECT rowid FROM records WHERE stream = ? AND position > 0 AND position < ? LIMIT ${PAGE_RECORDS})
  `);
  const blank = prepare("UPDATE records SET record = NULL WHERE stream = ? AND position = ?");
  const selectFirstName = (table: string) =>
    prepare<{ bytes: Uint8Array }>(
      `SELECT CAST(stream AS BLOB) AS bytes FROM ${table} WHERE stream >= ? ORDER BY stream LIMIT 1`,
    );
  const firstName = { any: selectFirstName("records"), open: selectFirstName("open_streams") };

  const lastPosition = (stream: string) => selectLast.get(stream)?.last ?? -1;
  /** The least text that sorts after the name. */
  const after = (name: string) => `${name}\0`;

  function appendNow(stream: string, position: number, record: string, open: boolean): "appended" | "taken" {
    const next = lastPosition(stream) + 1;
    if (position < next) return "taken";
    if (position > next) {
      throw new OncewardError(
        "journal-corrupt",
        `${stream} has ${next} records, so one at position ${position} would leave a gap. ` +
          "Check whether the database was restored from an older copy.",
      );
    }
    insertRecord.run(stream, position, record);
    (open ? markOpen : markClosed).run(stream);
    return "appended";
  }

  /** True when there may be more to drop. The stream's last row stays, blank, so that its positions stay taken. */
  function pruneSome(stream: string, last: number, tombstone: string): boolean {
    replaceFirst.run(tombstone, stream);
    const end = lastPosition(stream);
    if (end > 0 && end < last) blank.run(stream, end);
    return deletePage.run(stream, Math.min(last, end)).changes === PAGE_RECORDS;
  }

  return {
    append: (stream, position, record, open) => write(() => appendNow(stream, position, record, open), record.length),

    async *read(stream, from) {
      for (let next = from; ; await nextTurn()) {
        const page = await read(() => selectPage.all(stream, next));
        for (const { position, bytes } of page) {
          yield { position, record: textOf(bytes) };
          next = position + 1;
        }
        if (page.length < PAGE_RECORDS) return;
      }
    },

    // One index seek for each name, so that the cost does not grow with the streams' lengths.
    list: ({ prefix, open, cursor, limit = 100 }) =>
      read(() => {
        const streams: string[] = [];
        for (let from = cursor === undefined ? prefix : after(cursor); ; ) {
          const row = firstName[open ? "open" : "any"].get(from);
          const name = row && textOf(row.bytes);
          if (!name?.startsWith(prefix)) return { streams };
          if (streams.length >= Math.min(limit, MAX_PAGE_NAMES)) return { streams, cursor: streams.at(-1) };
          streams.push(name);
          from = after(name);
        }
      }),

    async prune(stream, last, tombstone) {
      for (let more = true; more; ) more = await write(() => pruneSome(stream, last, tombstone), tombstone.length);
    },
  };
}
