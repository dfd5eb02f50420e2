import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { memoryStore } from "@onceward/core";
import { expect, test } from "vitest";
import { holdChat } from "./chat-worker.ts";
import { answersIn, newJob } from "./generated-agents.ts";

/**
 * Replays chats that an earlier release held through the same driver. The fixture lists `{ plan, streams }`, where
 * `streams` has each stream's records. Never change one.
 */
export function releasedSteps(driverUrl: URL, fixture: URL) {
  const chats = JSON.parse(gunzipSync(readFileSync(fixture)).toString());
  test.each(chats)(
    "an earlier release's chat replays whole ($plan.api, streamed: $plan.stream)",
    async ({ plan, streams }) => {
      const store = memoryStore();
      for (const [stream, records] of Object.entries(streams)) {
        for (const [position, record] of records.entries()) await store.journal.append(stream, position, record, false);
      }
      const { requests, ...job } = await newJob(plan);
      const { results, effects } = await holdChat(await import(driverUrl.href), { ...job, store });
      expect([results.map(({ answer }) => answer), effects, requests]).toEqual([answersIn(plan), [], []]);
    },
  );
}
