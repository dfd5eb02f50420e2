// Holds a chat in this process, and kills it at the given point: doomed-worker.ts DRIVER-URL JOB-JSON
import { join } from "node:path";
import { sqliteStore } from "@onceward/store-sqlite";
import { holdChat } from "./chat-worker.ts";

const [driver, json] = process.argv.slice(2);
const { killAt, ...job } = JSON.parse(json);
let points = 0;
await holdChat(await import(driver), {
  ...job,
  store: sqliteStore({ path: join(job.folder, "journal.db") }),
  at: () => points++ === killAt && process.kill(process.pid, "SIGKILL"),
});
