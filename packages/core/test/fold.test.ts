import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { decodeRecord } from "../src/format/record.ts";
import { inspect } from "../src/index.ts";
import { decide } from "../src/rules/decide.ts";
import { Tickets } from "../src/runtime/tickets.ts";
import { runOf } from "../src/runtime/trajectory.ts";
import { evolveRun } from "../src/state/evolve-run.ts";
import { EMPTY_RUN } from "../src/state/run.ts";
import { play, scripts } from "./support/random-run.ts";

const RUNS = { seed: 2, numRuns: 120 };

function deepFreeze(value) {
  if (typeof value !== "object" || value === null || Object.isFrozen(value)) return value;
  Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}

function linksOf(records) {
  let end = { head: null };
  return records.flatMap((record, position) => {
    const decoded = decodeRecord(record, end, position);
    end = decoded.end;
    return decoded.links;
  });
}

// A node that was read also carries the link to the one before it.
const withoutLinks = (state) => JSON.parse(JSON.stringify(state, (key, value) => (key === "prev" ? undefined : value)));

describe("for any run", () => {
  it("the fold of its bytes is the state that its writer holds", async () => {
    const kindsSeen = new Set();
    const agrees = fc.asyncProperty(scripts, async (script) => {
      const { records, writer } = await play(script);
      const links = linksOf(await records());
      const folded = links.reduce((state, { node, hash }) => evolveRun(state, node, hash), EMPTY_RUN);
      expect(withoutLinks(folded)).toEqual(withoutLinks(runOf(writer.run).lastKnown));
      for (const { node } of links) kindsSeen.add(node.kind);
    });
    await fc.assert(agrees, RUNS);
    const reached = "STEP DUPLICATE REVISION APPROVAL CANCELLATION HEARTBEAT OBSERVATION FAILURE UNKNOWN RESOLUTION";
    expect([...kindsSeen]).toEqual(expect.arrayContaining(reached.split(" ")));
  });

  it("decide and evolve change nothing that they are given, and decide admits each node again", () =>
    fc.assert(
      fc.asyncProperty(scripts, async (script) => {
        const { records } = await play(script);
        let state = deepFreeze(structuredClone(EMPTY_RUN));
        for (const { node, hash } of deepFreeze(linksOf(await records()))) {
          const onlooker = { now: node.at, runId: "run-1", runtime: "other", tickets: new Tickets(), callsPerRun: 100 };
          if (node.kind !== "OPENED") expect(decide(state, node, Object.freeze(onlooker))).toBe(true);
          state = deepFreeze(evolveRun(state, node, hash));
        }
      }),
      { ...RUNS, numRuns: 60 },
    ));

  it("any changed byte of a node or a payload is detected, given the head", () => {
    const edits = fc.array(fc.tuple(fc.nat(), fc.nat(), fc.integer({ min: 1, max: 127 })), {
      minLength: 8,
      maxLength: 8,
    });
    const detects = fc.asyncProperty(scripts, edits, async (script, places) => {
      const { records, rewrite, worker } = await play(script);
      const sound = await records();
      const { head } = await inspect(worker().run);
      for (const [position, offset, bits] of places) {
        const bytes = Buffer.from(sound[position % sound.length]);
        // The nonce before the first line break only tells writers apart, and no hash covers it.
        const start = bytes.indexOf("\n");
        bytes[start + (offset % (bytes.length - start))] ^= bits;
        await rewrite(() => sound.with(position % sound.length, bytes.toString()));
        await expect(inspect(worker().run, { expectHead: head })).rejects.toMatchObject({
          code: expect.stringMatching(/^(journal-corrupt|head-mismatch|format-too-new)$/),
        });
      }
    });
    return fc.assert(detects, { ...RUNS, numRuns: 60 });
  });
});
