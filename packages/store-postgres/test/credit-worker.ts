// Makes one credit, and sends itself a signal just before or after the statement that contains some text.
import { writeSync } from "node:fs";
import { callTool } from "@onceward/core";
import pg from "pg";
import { creditTool, runOn } from "./bank.ts";

const job = JSON.parse(process.argv[2]);
const report = (line: object) => writeSync(1, `${JSON.stringify(line)}\n`);
const [journalPool, toolPool] = [1, 2].map(() => new pg.Pool({ connectionString: job.url, max: 1 }));

let isStruck = false;
function strikeAt(text: string, trigger?: string) {
  if (isStruck || !trigger || !text.includes(trigger)) return;
  isStruck = true;
  report({ struck: true });
  process.kill(process.pid, job.signal);
}
toolPool.on("connect", (client) => {
  const query = client.query.bind(client);
  client.query = async (config, values) => {
    strikeAt(config.text, job.before);
    const result = await query(config, values).catch((error) => {
      report({ refused: error.code });
      throw error;
    });
    strikeAt(config.text, job.after);
    return result;
  };
});

const { store, run } = runOn(journalPool, job);
report({ outcome: await callTool(run, creditTool(toolPool, job), { cents: 500 }) });
await store.close();
await Promise.all([journalPool.end(), toolPool.end()]);
