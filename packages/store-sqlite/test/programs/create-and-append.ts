// For each path on standard input: opens it, races for the positions of one stream, and reports those that it won.
import { createInterface } from "node:readline";
import { sqliteStore } from "../../src/index.ts";
import { report } from "./report.ts";

report("ready");
for await (const path of createInterface(process.stdin)) {
  const store = sqliteStore({ path });
  const won = [];
  for (let position = 0; position < 10; position++) {
    if ((await store.journal.append("shared", position, `${process.pid}`, true)) === "appended") won.push(position);
  }
  await store.close();
  report(won);
}
