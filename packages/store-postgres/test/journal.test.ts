import { describe, expect, onTestFinished, test } from "vitest";
import { postgresStore } from "../src/index.ts";
import { newName, newPool, postgres, recordsOf } from "./server.ts";

const names = (length: number) => Array.from({ length }, (_, index) => `run/${index}`);

describe.skipIf(!postgres)("on PostgreSQL", () => {
  const pool = newPool();
  function open() {
    const schema = newName();
    const store = postgresStore({ pool, schema });
    return { schema, store, journal: store.journal };
  }

  /** An append by a session that has not committed it yet. */
  async function uncommitted(schema: string, stream: string) {
    const client = await newPool().connect();
    onTestFinished(() => client.release(true));
    await client.query("BEGIN");
    await client.query(`INSERT INTO ${schema}.records VALUES ($1, 0, 'slow')`, [Buffer.from(stream)]);
    return () => client.query("COMMIT");
  }

  async function changed(journal, from?: string) {
    const lengths = {};
    for (let page = { cursor: from, more: true, streams: [] }; ; ) {
      page = await journal.changes({ prefix: "run/", cursor: page.cursor });
      for (const { stream, length } of page.streams) lengths[stream] = length;
      if (!page.more) return { lengths, cursor: page.cursor };
    }
  }

  test("concurrent appends share their commits", async () => {
    const { schema, journal } = open();
    await Promise.all(names(200).map((stream) => journal.append(stream, 0, "r", true)));
    const { rows } = await pool.query(`SELECT count(DISTINCT written)::int AS commits FROM ${schema}.records`);
    expect(rows[0].commits).toBeLessThanOrEqual(5);
  });

  test("workers that append to the same streams in opposite orders never deadlock", async () => {
    // A batch that deadlocks is sent again, so only its failed connection shows it.
    const failures = [];
    const schema = newName();
    const [journal, rival] = [newPool(), newPool()].map((own) => {
      own.on("release", (failure) => failure && failures.push(failure));
      return postgresStore({ pool: own, schema }).journal;
    });
    for (let position = 0; position < 20; position++) {
      const answers = await Promise.all([
        ...names(40).map((stream) => journal.append(stream, position, "one", position % 2 === 0)),
        ...names(40).map((_, index) => rival.append(`run/${39 - index}`, position, "other", position % 2 === 0)),
      ]);
      expect(answers.filter((answer) => answer === "appended")).toHaveLength(40);
    }
    expect(failures).toEqual([]);
  });

  test("a row that someone else holds fails its own append, and none of its batch", async () => {
    const { schema, journal } = open();
    await journal.append("first", 0, "r", false);
    await uncommitted(schema, "run/5");
    const endings = await Promise.allSettled(names(10).map((stream) => journal.append(stream, 0, "r", false)));
    expect(endings.splice(5, 1)[0].reason).toMatchObject({
      code: "store-unavailable",
      message: expect.stringContaining("kept a row locked"),
    });
    expect(endings.map(({ value }) => value)).toEqual(Array(9).fill("appended"));
  });

  test("an append after a missing or another record is refused alone, and taken comes first", async () => {
    const { store, journal } = open();
    await journal.append("s", 0, "\0é nonce\nnodes", false);
    const endings = await Promise.allSettled([
      journal.append("first", 0, "r", false),
      journal.append("s", 1, "r", true, "another nonce"),
      journal.append("s", 2, "r", true),
      journal.append("none", 1, "r", true, "nonce"),
      journal.append("s", 0, "r", true, "another nonce"),
    ]);
    expect(endings.map(({ value, reason }) => value ?? reason.code)).toEqual([
      "appended",
      ...Array(3).fill("journal-corrupt"),
      "taken",
    ]);
    expect(await journal.append("s", 1, "next", false, "\0é nonce")).toBe("appended");
    expect(await recordsOf(store, "s")).toHaveLength(2);
  });

  test("no pruned position is ever free again", async () => {
    const { journal } = open();
    for (const position of [0, 1, 2, 3]) await journal.append("s", position, "r", false);
    await journal.prune("s", 9, "gone");
    for (const position of [0, 1, 2, 3]) expect(await journal.append("s", position, "r", false)).toBe("taken");
  });

  test("changes names every stream first, and then those that grew, across pages", async () => {
    const { schema, journal } = open();
    await Promise.all([...names(2_100), "key/a"].map((stream) => journal.append(stream, 0, "r", false)));
    const first = await changed(journal, "a cursor of another store");
    expect(first.lengths).toEqual(Object.fromEntries(names(2_100).map((stream) => [stream, 1])));
    expect((await changed(journal, first.cursor)).lengths).toEqual({});

    await pool.query(`INSERT INTO ${schema}.records SELECT 'run/7', p, 'r' FROM generate_series(1, 25000) p`);
    await journal.append("run/8", 1, "r", false);
    await journal.append("key/a", 1, "r", false);
    const second = await changed(journal, first.cursor);
    expect(second.lengths).toEqual({ "run/7": 25_001, "run/8": 2 });
    expect((await changed(journal, second.cursor)).lengths).toEqual({});
  });

  test("changes does not miss an append that commits after a later one", async () => {
    const { schema, journal } = open();
    await journal.append("run/early", 0, "r", false);
    const commit = await uncommitted(schema, "run/slow");
    await journal.append("run/late", 0, "r", false);
    const { cursor } = await changed(journal, (await changed(journal)).cursor);
    await commit();
    expect((await changed(journal, cursor)).lengths).toEqual({ "run/slow": 1 });
  });

  test.each([
    ["a failover lost its record", "DELETE FROM records WHERE position = 1", { "run/a": 1, "run/b": 1 }],
    ["a dump was restored", "UPDATE records SET record = record", { "run/a": 2, "run/b": 1 }],
  ])("changes starts again when %s", async (_, sql, lengths) => {
    const { schema, journal } = open();
    await journal.append("run/b", 0, "r", false);
    for (const position of [0, 1]) await journal.append("run/a", position, "r", false);
    const { cursor } = await changed(journal);
    await pool.query(sql.replace("records", `${schema}.records`));
    expect((await changed(journal, cursor)).lengths).toEqual(lengths);
  });
});
