import { OncewardError } from "../errors/onceward-error.ts";
import type { Journal } from "../journal/journal.ts";

export function memoryJournal(): Journal {
  // A pruned record leaves `undefined` behind, so that its position stays taken.
  const streams = new Map<string, (string | undefined)[]>();
  const openStreams = new Set<string>();

  return {
    async append(stream, position, record, open, after) {
      const records = streams.get(stream) ?? [];
      if (position < records.length) return "taken";
      if (position > records.length) {
        throw new OncewardError("journal-corrupt", `Position ${position} would leave a gap in ${stream}.`);
      }
      if (after !== undefined && !records.at(-1)?.startsWith(after)) {
        throw new OncewardError("journal-corrupt", `${stream} no longer has the history that this record extends.`);
      }
      records.push(record);
      streams.set(stream, records);
      if (open) openStreams.add(stream);
      else openStreams.delete(stream);
      return "appended";
    },

    async *read(stream, from) {
      const records = streams.get(stream) ?? [];
      for (let position = from; position < records.length; position++) {
        const record = records[position];
        if (record !== undefined) yield { position, record };
      }
    },

    async list({ prefix, open, cursor, limit = 100 }) {
      const names = [...(open ? openStreams : streams.keys())]
        .filter((name) => name.startsWith(prefix) && (cursor === undefined || name > cursor))
        .sort();
      const page = names.slice(0, limit);
      return names.length > limit ? { streams: page, cursor: page.at(-1) } : { streams: page };
    },

    async prune(stream, last, tombstone) {
      streams.get(stream)?.fill(tombstone, 0, 1).fill(undefined, 1, last);
    },
  };
}
