// Writes a new fixture with the current build.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { exportRun } from "@onceward/core/audit";
import { asJson } from "./backends/backend.ts";
import { BACKENDS, FIXTURES } from "./fixture.ts";
import { NODE_KINDS } from "./node-kinds.ts";
import { agency, TRIP_RUN } from "./story/agency.ts";
import { writeProof } from "./story/proof.ts";
import { HISTORY_RUN, shop } from "./story/shop.ts";
import { writeStory } from "./story/write-story.ts";
import { survey } from "./survey.ts";

function refuse(advice: string): never {
  console.error(advice);
  process.exit(2);
}

const [name = "", ...only] = process.argv.slice(2);
if (!/^format-\d[\w.-]*$/.test(name)) refuse("Name the new fixture after its format, as in `generate format-2`.");
const folder = join(FIXTURES, name);
if (existsSync(folder)) refuse(`${name} exists, and users may have data like it. Keep it, and choose a new name.`);
const stores = BACKENDS.filter((backend) => only.length === 0 || only.includes(backend.name));
if (stores.length < only.length) refuse(`Name only these stores: ${BACKENDS.map((each) => each.name).join(", ")}.`);

const files = new Map<string, Buffer>();
const summary: Record<string, unknown> = {};
for (const { name, file, start } of stores) {
  const backend = await start();
  try {
    const { store, pool, dump } = await backend.open();
    const story = await writeStory(store);
    if (pool) await writeProof(store, pool);
    const holds = await survey(store);
    assert.deepEqual(holds.kinds, NODE_KINDS, "The story must write every kind of node.");
    summary[name] = { writtenAt: Date.now(), ...story, holds };
    if (name === "sqlite") {
      files.set("export.jsonl", await buffer(exportRun(shop(store).run(HISTORY_RUN))));
      files.set("export-trip.jsonl", await buffer(exportRun(agency(store).run(TRIP_RUN))));
    }
    files.set(file, gzipSync(await dump(), { level: 9 }));
  } finally {
    await backend.stop();
  }
}
files.set("summary.json", asJson(summary));

mkdirSync(folder, { recursive: true });
for (const [file, content] of files) writeFileSync(join(folder, file), content, { flag: "wx" });
console.log(`Wrote ${folder}`);
