// Once told to, adds 1 to a file 15 times, in a way that loses counts unless the lease is exclusive.
import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { sqliteStore } from "../../src/index.ts";
import { report } from "./report.ts";

const [path, counter] = process.argv.slice(2);
const { gate } = sqliteStore({ path });
report("ready");
await once(process.stdin.resume(), "end");
for (let round = 0; round < 15; round++) {
  const lease = await gate.acquire({ resource: "counter", mode: "exclusive", ttlMs: 60_000, waitMs: 60_000 });
  await writeFile(counter, `${Number(await readFile(counter, "utf8")) + 1}`);
  await lease.release();
}
