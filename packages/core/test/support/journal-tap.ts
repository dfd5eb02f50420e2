export const forever = () => new Promise(() => {});

/** One worker's connection to a journal. It notes the traffic, and a test may break it. */
export function journalTap(currentJournal, host) {
  async function connect() {
    if (host.frozen) await host.thawed;
    if (tap.down) throw new Error("connection refused");
    return currentJournal();
  }

  const tap = {
    down: false,
    appends: [],
    reads: [],
    /** `land` passes the append on to the store. */
    onAppend: (_append, land) => land(),

    /** Hands the next append of a node of this kind to `fault`. */
    once(kind, fault) {
      const usual = tap.onAppend;
      tap.onAppend = (append, land) => {
        if (!append.record.includes(`"kind":"${kind}"`)) return usual(append, land);
        tap.onAppend = usual;
        return fault(land);
      };
    },

    journal: {
      async append(stream, position, record, open, after) {
        const append = { stream, position, record, open };
        tap.appends.push(append);
        await connect();
        return tap.onAppend(append, () => currentJournal().append(stream, position, record, open, after));
      },
      async *read(stream, from) {
        tap.reads.push({ stream, from });
        yield* (await connect()).read(stream, from);
      },
      list: async (query) => (await connect()).list(query),
      prune: async (stream, last, tombstone) => (await connect()).prune(stream, last, tombstone),
    },
  };
  return tap;
}
