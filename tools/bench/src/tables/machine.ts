import { readFileSync } from "node:fs";
import { open, rm } from "node:fs/promises";
import { arch, availableParallelism, cpus, release, tmpdir, totalmem, type } from "node:os";
import { join } from "node:path";
import { median } from "../rounds/median.ts";
import { figure } from "./markdown.ts";

const PEERS = ["@aws-lambda-powertools/idempotency", "@redis/client", "@dbos-inc/dbos-sdk"];
const SYNCS = 200;

/** What the figures were taken on. */
export async function describeMachine(): Promise<string> {
  return [
    `${availableParallelism()} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB,`,
    `${type()} ${release()} on ${arch()}, Node ${process.versions.node}.`,
    `A synced write takes ${figure(await syncMs())} ms.`,
    `Peers: ${PEERS.map((name) => `\`${name}\` ${versionOf(name)}`).join(", ")}.`,
  ].join("\n");
}

function versionOf(name: string): string {
  return JSON.parse(readFileSync(new URL(`../../node_modules/${name}/package.json`, import.meta.url), "utf8")).version;
}

/** The slower the disk, the less any guard's own work shows, so the ratios mean little without this. */
async function syncMs(): Promise<number> {
  const path = join(tmpdir(), `onceward-bench-${crypto.randomUUID()}`);
  const file = await open(path, "wx");
  const times: number[] = [];
  while (times.length < SYNCS) {
    const start = performance.now();
    await file.write(Buffer.alloc(1024));
    await file.datasync();
    times.push(performance.now() - start);
  }
  await file.close();
  await rm(path);
  return median(times);
}
