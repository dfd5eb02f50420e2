import { memoryStore } from "@onceward/core";
import { expect, test } from "vitest";
import { checkContext } from "../src/conformance/check.ts";
import { openSubject } from "../src/conformance/subject.ts";
import { suiteFor } from "../src/conformance/suite.ts";
import { readStream } from "../src/conformance/whole-streams.ts";

const withJournal = (breakIt) => () => {
  const store = memoryStore();
  return { ...store, journal: { ...store.journal, ...breakIt(store.journal) } };
};

const withGateRequests = (change) => () => {
  const store = memoryStore();
  return { ...store, gate: { acquire: (request) => store.gate.acquire({ ...request, ...change(request) }) } };
};

const withNames = (change) =>
  withJournal((journal) => ({
    append: (stream, ...rest) => journal.append(change(stream), ...rest),
    read: (stream, from) => journal.read(change(stream), from),
  }));

const looksThenWrites = withJournal((journal) => ({
  async append(stream, position, record, open) {
    if ((await readStream(journal, stream, position)).length > 0) return "taken";
    await journal.append(stream, position, record, open);
    return "appended";
  },
}));

const readsOnePage = withJournal((journal) => ({
  async *read(stream, from) {
    let bytes = 0;
    for await (const entry of journal.read(stream, from)) {
      bytes += entry.record.length;
      if (bytes > 1_000_000) return;
      yield entry;
    }
  },
}));

const cutsRecordsAtNul = withJournal((journal) => ({
  append: (stream, position, record, open) => journal.append(stream, position, record.split("\0")[0], open),
}));

const forgetsTheCursor = withJournal((journal) => ({
  list: async (query) => ({ streams: (await journal.list(query)).streams }),
}));

const globsThePrefix = withJournal((journal) => ({
  list: (query) => journal.list({ ...query, prefix: query.prefix.replace(/\*$/, "") }),
}));

const ignoresOpen = withJournal((journal) => ({ list: (query) => journal.list({ ...query, open: false }) }));

const clearsMarksLate = withJournal((journal) => {
  const cleared = new Set();
  return {
    append(stream, position, record, open) {
      if (!open) setTimeout(() => cleared.add(stream), 20);
      return journal.append(stream, position, record, open);
    },
    async list(query) {
      const page = await journal.list(query);
      return { ...page, streams: page.streams.filter((stream) => !(query.open && cleared.has(stream))) };
    },
  };
});

const prunesOneTooMany = withJournal((journal) => ({
  prune: (stream, last, tombstone) => journal.prune(stream, last + 1, tombstone),
}));

const acknowledgesEarly = withJournal((journal) => ({
  async append(...call) {
    setTimeout(() => journal.append(...call).catch(() => {}), 100);
    return "appended";
  },
}));

const neverSaysTaken = (prefix) =>
  withJournal((journal) => ({
    async append(stream, ...rest) {
      const answer = await journal.append(stream, ...rest);
      return stream.startsWith(prefix) ? "appended" : answer;
    },
  }));

const dropsOpenMarks = withJournal((journal) => ({
  append: (stream, position, record) => journal.append(stream, position, record, false),
}));

const cutsLongRecords = withJournal((journal) => ({
  append: (stream, position, record, open) => journal.append(stream, position, record.slice(0, 65_535), open),
}));

const appendsAtTheEnd = withJournal((journal) => ({
  append: async (stream, _position, ...rest) =>
    journal.append(stream, (await readStream(journal, stream)).length, ...rest),
}));

// Which one the check meets first depends on whether the copy lands before the call ends.
const corruptOrWrongOutcome = expect.stringMatching(/^(journal-corrupt|ERR_ASSERTION)$/);

const brokenStores = [
  ["looks and then writes", looksThenWrites, "exactly one of many racing writers"],
  ["reads one page only", readsOnePage, "several megabytes"],
  ["cuts records at a NUL", cutsRecordsAtNul, "odd characters in records"],
  ["folds the case of names", withNames((name) => name.toLowerCase()), "tells apart names"],
  ["shortens long names", withNames((name) => name.slice(0, 899)), "tells apart names"],
  ["forgets the cursor", forgetsTheCursor, "across pages"],
  ["takes * for a wildcard", globsThePrefix, "literal text"],
  ["lists everything as open", ignoresOpen, "once they close"],
  ["lets a late clearing hide a newer mark", clearsMarksLate, "quick succession"],
  ["prunes one record too many", prunesOneTooMany, "from last on"],
  ["shares exclusive leases", withGateRequests(() => ({ mode: "shared" })), "one at a time"],
  ["ignores the limit", withGateRequests(() => ({ limit: undefined })), "up to the limit"],
  ["never renews", withGateRequests(() => ({ signal: AbortSignal.timeout(1) })), "renews a held lease"],
  ["acknowledges before it writes", acknowledgesEarly, "G1"],
  ["lets every racing worker start", neverSaysTaken("run/"), "eight workers race"],
  ["lets a later worker write over a start", neverSaysTaken("run/"), "fell silent"],
  ["hides a blocked run from recovery", dropsOpenMarks, "G3"],
  ["lets a twin write over the first call", neverSaysTaken("run/"), "a twin under a new id"],
  ["grants a key to both rivals", neverSaysTaken("key/"), "a key that two workers race for"],
  ["cuts long records", cutsLongRecords, "500 KB", "journal-corrupt"],
  ["stores a repeated append twice", appendsAtTheEnd, "reply to every append is lost", "journal-corrupt"],
  ["stores a late append twice", appendsAtTheEnd, "after their caller gave up", corruptOrWrongOutcome],
  ["shares a resource between calls", withGateRequests(() => ({ mode: "shared" })), "calls on an exclusive resource"],
  [
    "lists no changes",
    withJournal(() => ({ changes: async () => ({ streams: [], cursor: "", more: false }) })),
    "misses none",
  ],
  ["only pretends to prune", withJournal(() => ({ prune: async () => {} })), "prunes a finished run"],
];

test.concurrent.for(brokenStores)(
  "the suite fails a store that %s",
  { timeout: 60_000 },
  async ([_flaw, makeStore, behaviour, code = "ERR_ASSERTION"]) => {
    const checks = Object.values(suiteFor({})).flatMap(Object.entries);
    const [, check] = checks.find(([name]) => name.includes(behaviour));
    await expect(check(checkContext(await openSubject(makeStore, {}), 2_000))).rejects.toMatchObject({ code });
  },
);
