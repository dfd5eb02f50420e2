// Appends to eight streams at once, opening and closing them in turn, and reports each acknowledgement.
import { sqliteStore } from "../../src/index.ts";
import { report } from "./report.ts";

const [path, prefix] = process.argv.slice(2);
const { journal } = sqliteStore({ path });
for (const stream of Array.from({ length: 8 }, (_, index) => `${prefix}${index}`)) {
  void (async () => {
    for (let position = 0; position < 100_000; position++) {
      await journal.append(stream, position, `${stream}@${position};`.repeat(500), position % 2 === 0);
      report({ stream, position });
    }
  })();
}
