// Appends, loses its log in one way, and once its input has ended lets go of the store in one way.
import { once } from "node:events";
import { copyFileSync, existsSync, rmSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { sqliteStore } from "../../src/index.ts";
import { report } from "./report.ts";

const [path, loss, ending] = process.argv.slice(2);
let store = sqliteStore({ path });
await store.journal.append("older", 0, "paid", false);
if (loss === "copy") for (const suffix of ["", "-wal", "-shm"]) copyFileSync(path + suffix, `${path}.copy${suffix}`);
else for (const suffix of loss.split(" ")) rmSync(path + suffix);
report("lost");
await once(process.stdin.resume(), "end");

if (ending === "close") await store.close();
if (ending === "exit") process.exit();
if (ending === "drop") {
  store = undefined;
  setFlagsFromString("--expose-gc");
  for (let turn = 0; turn < 100 && !existsSync(`${path}-log-lost.txt`); turn++) {
    runInNewContext("gc")();
    await nextTurn();
  }
  // So that nothing done at exit can stand in for the collector.
  process.kill(process.pid, "SIGKILL");
}
