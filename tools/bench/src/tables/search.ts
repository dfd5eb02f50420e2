import type { CallQuery } from "@onceward/search";
import { type Address, type BackendKind, withBackends } from "../backends.ts";
import { connect, guardOn } from "../guards/onceward.ts";
import { drive, instantEffect, newRefund } from "../guards/workload.ts";
import { median } from "../rounds/median.ts";
import { type Sample, spawnSubject } from "../rounds/subject.ts";
import { figure } from "./markdown.ts";
import type { Table } from "./table.ts";

const HEADER = ["Store", "Runs", "The very first", "By text", "The newest 50", "Repeated", "Under 1 s"];

interface Size {
  title: string;
  runs: number;
  /** How many fill the store at once. */
  agents?: number;
  rounds: number;
  hasTarget?: boolean;
}

/** DynamoDB is scanned, at a cost that grows with the runs, so fewer give its rate. */
const SIZES: Record<BackendKind, Size> = {
  sqlite: { title: "SQLite", runs: 100_000, rounds: 5, hasTarget: true },
  postgres: { title: "PostgreSQL", runs: 100_000, rounds: 5, hasTarget: true },
  redis: { title: "Redis", runs: 100_000, rounds: 5 },
  dynamodb: { title: "DynamoDB Local", runs: 500, agents: 5, rounds: 1 },
};

/** How long a search takes among runs of one call each: in a new process, and once more in the same one. */
export const SEARCH_TABLE: Table = {
  header: HEADER,
  rows: Object.fromEntries(
    Object.entries(SIZES).map(([kind, size]) => [
      `search-${kind}`,
      () => withBackends(async (backend) => rowFor((await backend(kind as BackendKind)).address, size)),
    ]),
  ),
};

async function rowFor(address: Address, { title, runs, agents = 100, rounds, hasTarget }: Size): Promise<string[]> {
  const text = await fill(address, runs, agents);

  async function time(query: CallQuery, total: number, processes: number) {
    const [cold, warm]: [Sample[], Sample[]] = [[], []];
    while (cold.length < processes) {
      const subject = await spawnSubject({ name: "search", settings: { address, query, total } });
      try {
        for (const times of [cold, warm]) times.push(await subject.round());
      } finally {
        await subject.close();
      }
    }
    return { cold: medianOf(cold), warm: medianOf(warm) };
  }

  const first = await time({ text }, 1, 1);
  const byText = await time({ text }, 1, rounds);
  const newest = await time({}, runs + 1, rounds);
  const met = Math.max(byText.cold.ms, newest.cold.ms) < 1_000 ? "yes" : "**no**";
  const times = [first.cold, byText.cold, newest.cold, newest.warm].map(
    ({ ms, cpuMs }) => `${figure(ms)} (${figure(cpuMs)})`,
  );
  return [title, figure(runs), ...times, hasTarget ? met : ""];
}

function medianOf(samples: Sample[]) {
  return { ms: median(samples.map(({ value }) => value)), cpuMs: median(samples.map(({ cpu = 0 }) => cpu / 1_000)) };
}

/** Gives the order of the oldest run, which no shortcut that stops at the newest results could find. */
async function fill(address: Address, runs: number, agents: number): Promise<string> {
  const { store, disconnect } = await connect(address);
  const guard = guardOn(store, instantEffect);
  const wanted = newRefund();
  await guard.run("oldest", async (call) => void (await call(wanted)));
  await drive(guard, { agents, runs: runs / agents, calls: 1 });
  await store.close().then(disconnect);
  return wanted.orderId.toUpperCase();
}
