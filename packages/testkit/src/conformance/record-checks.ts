import assert from "node:assert/strict";
import { isOncewardError } from "@onceward/core";
import { MAX_RECORD_BYTES } from "@onceward/core/adapter";
import { AWKWARD_TEXT, longestNames, textOfBytes } from "./awkward-text.ts";
import type { Checks } from "./check.ts";
import { assertStream, numbered, readStream, writeStream } from "./whole-streams.ts";

export const recordChecks: Checks = {
  async "reads a stream in order, from any position"({ journal, scope }) {
    const records = numbered("record ", 12);
    await writeStream(journal, scope, records);
    for (const from of [0, 1, 9, 10, 11, 12, 500]) await assertStream(journal, scope, records, from);
  },

  async "reads nothing from a stream that does not exist"({ journal, scope }) {
    await assertStream(journal, scope, []);
    await assertStream(journal, scope, [], 3);
  },

  async "shows a record to the very next read"({ journal, instance, scope }) {
    for (const [position, record] of numbered("record ", 10).entries()) {
      assert.deepEqual(await readStream(journal, scope, position), []);
      await instance(position).journal.append(scope, position, record, position % 2 === 0);
      assert.deepEqual(await readStream(journal, scope, position), [{ position, record }]);
    }
  },

  async "answers taken for a used position, even to the same record, and changes nothing"({ journal, scope }) {
    const records = numbered("record ", 3);
    await writeStream(journal, scope, records);
    for (const [position, record] of records.entries()) {
      assert.equal(await journal.append(scope, position, record, false), "taken");
      assert.equal(await journal.append(scope, position, "rival", true), "taken");
    }
    await assertStream(journal, scope, records);
  },

  async "appends after the record that the writer knows, and answers taken before it looks at that"({
    journal,
    scope,
  }) {
    const records = ["first", ...AWKWARD_TEXT.map((text) => `${text}${text} and more`), "last"];
    const beginnings = ["first", ...AWKWARD_TEXT];
    for (const [position, record] of records.entries()) {
      assert.equal(await journal.append(scope, position, record, false, beginnings[position - 1]), "appended");
    }
    assert.equal(await journal.append(scope, 1, "rival", false, "another history"), "taken");
    await assertStream(journal, scope, records);
  },

  async "refuses to extend another history than the writer's, or else ignores `after`"(context) {
    const { journal, scope, checksAfter } = context;
    for (const [index, after] of ["stored B", "tored", "stored A and more", "%"].entries()) {
      const stream = scope + index;
      await writeStream(journal, stream, ["stored A"]);
      const answer = await journal.append(stream, 1, "next", true, after).catch((error) => {
        assert.ok(isOncewardError(error, "journal-corrupt"), `The refusal is not journal-corrupt: ${error}`);
        return "refused";
      });
      assert.ok(answer === "refused" || (answer === "appended" && !checksAfter), `The answer was "${answer}".`);
      await assertStream(journal, stream, answer === "refused" ? ["stored A"] : ["stored A", "next"]);
    }
  },

  async "gives a position to exactly one of many racing writers"({ journal, instance, scope }) {
    const winners: string[] = [];
    for (let position = 0; position < 12; position++) {
      const bids = numbered(`position ${position}, writer `, 12);
      const answers = await Promise.all(
        bids.map((bid, index) => instance(index).journal.append(scope, position, bid, index % 3 > 0)),
      );
      assert.deepEqual(answers.toSorted(), ["appended", ...Array(11).fill("taken")]);
      winners.push(...bids.filter((_, index) => answers[index] === "appended"));
    }
    await assertStream(journal, scope, winners);
  },

  async "loses no record of writers that chase the end of one stream"({ journal, instance, scope }) {
    const acknowledged: string[] = [];
    const chase = async (writer: string, index: number) => {
      let position = 0;
      for (const record of numbered(`${writer}, record `, 5)) {
        while ((await instance(index).journal.append(scope, position, record, true)) === "taken") {
          assert.ok(++position < 20, "A position beyond all that was written is said to be taken.");
        }
        acknowledged[position++] = record;
      }
    };
    await Promise.all(numbered("writer ", 4).map(chase));
    assert.equal(acknowledged.length, 20);
    await assertStream(journal, scope, acknowledged);
  },

  async "keeps concurrent appends to different streams apart"({ journal, scope }) {
    const streams = numbered(scope, 40);
    await Promise.all(streams.map((stream) => writeStream(journal, stream, numbered(`${stream}#`, 3))));
    await Promise.all(streams.map((stream) => assertStream(journal, stream, numbered(`${stream}#`, 3))));
  },

  async "reads a stream of several megabytes"({ journal, scope }) {
    const records = numbered("", 14).map((label) => textOfBytes(`${label},`, 200_000));
    await writeStream(journal, scope, records);
    await assertStream(journal, scope, records);
    await assertStream(journal, scope, records, 5);
  },

  async "reads a stream of hundreds of records"({ journal, scope }) {
    const records = numbered("record ", 270);
    await writeStream(journal, scope, records);
    await assertStream(journal, scope, records);
    await assertStream(journal, scope, records, 99);
  },

  async "stores the largest record, whatever it is made of"({ journal, scope }) {
    const records = ["x", "\u{1f4b8}", "\0", '"\\\n'].map((filler) => textOfBytes(filler, MAX_RECORD_BYTES));
    await writeStream(journal, scope, records, true);
    await assertStream(journal, scope, records);
  },

  async "returns odd characters in records unchanged"({ journal, scope }) {
    const records = [...AWKWARD_TEXT, AWKWARD_TEXT.join(""), "", " ", "null", "007", '{ "a": 1.0 }'];
    await writeStream(journal, scope, records);
    await assertStream(journal, scope, records);
  },

  async "tells apart names that are odd, long, or prefixes of each other"({ journal, scope }) {
    const streams = [scope, ...AWKWARD_TEXT.map((text) => scope + text), ...longestNames(scope)];
    for (const [index, stream] of streams.entries()) await writeStream(journal, stream, numbered(`${index}#`, 2));
    for (const [index, stream] of streams.entries()) await assertStream(journal, stream, numbered(`${index}#`, 2));
  },

  async "goes on working when reads are stopped early"({ journal, scope }) {
    const records = numbered("record ", 24);
    await writeStream(journal, scope, records.slice(0, 4));
    for (let position = 4; position < records.length; position++) {
      for await (const entry of journal.read(scope, 1)) {
        assert.equal(entry.record, "record 1");
        break;
      }
      assert.equal(await journal.append(scope, position, `record ${position}`, false), "appended");
    }
    await assertStream(journal, scope, records);
  },

  async "takes appends and other reads in the middle of a read"({ journal, scope }) {
    const records = numbered("record ", 4);
    await writeStream(journal, scope, records);
    for await (const { position, record } of journal.read(scope, 0)) {
      assert.equal(await journal.append(`${scope}copy`, position, record, false), "appended");
      await assertStream(journal, scope, records, position);
    }
    await assertStream(journal, `${scope}copy`, records);
  },
};
