// Appends until the disk refuses, then frees some of it and appends again.
import { rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { sqliteStore } from "../../src/index.ts";
import { failure, report } from "./report.ts";

const path = process.argv[2];
const ballast = join(dirname(path), "ballast");
writeFileSync(ballast, Buffer.alloc(400_000));
const { journal, diagnose } = sqliteStore({ path });
const record = "x".repeat(50_000);

let acknowledged = 0;
let refusal: unknown;
while (!refusal && acknowledged < 1_000) {
  await journal.append("s", acknowledged, record, true).then(
    () => acknowledged++,
    (error) => {
      refusal = failure(error);
    },
  );
}
let intact = 0;
for await (const entry of journal.read("s", 0)) if (entry.record === record) intact++;
const findings = await diagnose();
const opening = await (async () => sqliteStore({ path: `${path}2` }))().then(() => "opened", failure);
rmSync(ballast);
const afterwards = await journal.append("s", acknowledged, record, true).catch(failure);
report({ acknowledged, refusal, intact, findings, opening, afterwards });
