import { setImmediate as nextTurn } from "node:timers/promises";
import { OncewardError } from "@onceward/core";
import type { Journal } from "@onceward/core/adapter";
import type { Connection } from "./connection.ts";
import { textOf } from "./driver.ts";
import { changeLister } from "./list-changes.ts";

/** How many records are read or dropped before the event loop gets a turn. */
const PAGE_RECORDS = 128;
const MAX_PAGE_NAMES = 1_000;
const LAST_ROW = "FROM records WHERE stream = ? ORDER BY position DESC LIMIT 1";
const RESTORED = "Check whether the database was restored from an older copy.";

export function sqliteJournal(connection: Connection): Journal {
  const { prepare, write } = connection;
  // A log that is gone no longer shows what other processes write.
  const read = <T>(work: () => T) =>
    connection.read(() => {
      connection.requireSameFile();
      return work();
    });
  const selectLast = prepare<{ last: number }>(`SELECT position AS last ${LAST_ROW}`);
  const selectLastAfter = prepare<{ last: number; follows: number | null }>(
    `SELECT position AS last, instr(substr(CAST(record AS BLOB), 1, ?), CAST(? AS BLOB)) AS follows ${LAST_ROW}`,
  );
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

  const listChanges = changeLister(connection);

  const lastPosition = (stream: string) => selectLast.get(stream)?.last ?? -1;
  /** The least text that sorts after the name. */
  const successor = (name: string) => `${name}\0`;

  function appendNow(
    stream: string,
    position: number,
    record: string,
    open: boolean,
    after = "",
  ): "appended" | "taken" {
    const { last = -1, follows } = selectLastAfter.get(Buffer.byteLength(after), after, stream) ?? {};
    const next = last + 1;
    if (position < next) return "taken";
    if (position > next) {
      throw new OncewardError(
        "journal-corrupt",
        `${stream} has ${next} records, so one at position ${position} would leave a gap. ${RESTORED}`,
      );
    }
    if (after !== "" && position > 0 && !follows) {
      throw new OncewardError(
        "journal-corrupt",
        `Record ${last} of ${stream} is not the one that this process knows. ${RESTORED}`,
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
    append: (stream, position, record, open, after) =>
      write(() => appendNow(stream, position, record, open, after), record.length),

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
        for (let from = cursor === undefined ? prefix : successor(cursor); ; ) {
          const row = firstName[open ? "open" : "any"].get(from);
          const name = row && textOf(row.bytes);
          if (!name?.startsWith(prefix)) return { streams };
          if (streams.length >= Math.min(limit, MAX_PAGE_NAMES)) return { streams, cursor: streams.at(-1) };
          streams.push(name);
          from = successor(name);
        }
      }),

    async changes({ prefix, cursor }) {
      await nextTurn();
      return read(() => listChanges(prefix, cursor));
    },

    async prune(stream, last, tombstone) {
      for (let more = true; more; ) more = await write(() => pruneSome(stream, last, tombstone), tombstone.length);
    },
  };
}
