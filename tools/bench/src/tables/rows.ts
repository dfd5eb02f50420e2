import type { Address, BackendKind } from "../backends.ts";
import type { GuardSpec } from "../guards/open-guard.ts";
import type { Load } from "../guards/workload.ts";
import type { SubjectSpec } from "../rounds/subject.ts";

/** One comparison, and the ratio that it should reach, if any. */
export interface Row {
  work: string;
  against: string;
  unit: string;
  target?: { atLeast: number } | { atMost: number };
  /** An odd number. */
  rounds: number;
  warmUps: number;
  /** Onceward's side, and then the other. */
  sides(addressOf: (kind: BackendKind) => Promise<Address>): Promise<SubjectSpec[]>;
}

type Side = [GuardSpec["name"], BackendKind, GuardSpec["tool"]?];

const onSameServer = (kind: BackendKind, peer: GuardSpec["name"]): Side[] => [
  ["onceward", kind],
  [peer, kind],
];

const TRANSACTIONS: Side[] = [
  ["onceward-transaction", "postgres"],
  ["dbos-transaction", "postgres"],
];

const floorBeside = (kind: BackendKind, peer: GuardSpec["name"]): Side[] => [
  ["floor", kind],
  [peer, kind],
];

const BUDGET_ON_REDIS: Side[] = [
  ["onceward", "redis", "budgeted"],
  ["onceward", "redis"],
];

function calls(sides: Side[], load: Load, measure: "rate" | "latency" = "rate"): Pick<Row, "unit" | "sides"> {
  return {
    unit: measure === "rate" ? "calls/s" : "ms",
    async sides(addressOf) {
      const specs: SubjectSpec[] = [];
      for (const [name, kind, tool] of sides) {
        specs.push({
          name: "calls",
          settings: { guard: { name, tool, address: await addressOf(kind) }, load, measure },
        });
      }
      return specs;
    },
  };
}

/** The same subject at two sizes, each with a SQLite file of its own. */
function atSizes(sizes: number[], spec: (path: string, size: number) => SubjectSpec): Row["sides"] {
  return async (addressOf) => {
    const { path } = (await addressOf("sqlite")) as { path: string };
    return sizes.map((size) => spec(`${path}.${size}`, size));
  };
}

export const PEER_ROWS: Record<string, Row> = {
  "redis-64": {
    work: "Redis, 64 agents",
    against: "Powertools",
    target: { atLeast: 0.5 },
    rounds: 7,
    warmUps: 3,
    ...calls(onSameServer("redis", "powertools"), { agents: 64, runs: 2 }),
  },
  "redis-1": {
    work: "Redis, 1 agent",
    against: "Powertools",
    target: { atLeast: 0.75 },
    rounds: 9,
    warmUps: 5,
    ...calls(onSameServer("redis", "powertools"), { agents: 1, runs: 40 }),
  },
  "dynamodb-1": {
    work: "DynamoDB Local, 1 agent, median latency",
    against: "Powertools",
    rounds: 5,
    warmUps: 3,
    ...calls(onSameServer("dynamodb", "powertools"), { agents: 1, runs: 4 }, "latency"),
  },
  "dynamodb-8": {
    work: "DynamoDB Local, 8 parallel calls in a run",
    against: "Powertools",
    rounds: 5,
    // Onceward sends an eighth of the requests, so the SDK's code takes longer to get hot.
    warmUps: 6,
    ...calls(onSameServer("dynamodb", "powertools"), { agents: 1, runs: 12, parallel: 8 }),
  },
  "sqlite-1": {
    work: "SQLite, 1 agent",
    against: "Two bare commits",
    rounds: 9,
    warmUps: 5,
    ...calls(onSameServer("sqlite", "bare-commits"), { agents: 1, runs: 40 }),
  },
  "postgres-1": {
    work: "PostgreSQL, 1 agent",
    against: "DBOS",
    target: { atLeast: 2 },
    rounds: 5,
    warmUps: 5,
    ...calls(onSameServer("postgres", "dbos"), { agents: 1, runs: 40 }),
  },
  "postgres-64": {
    work: "PostgreSQL, 64 agents",
    against: "DBOS",
    target: { atLeast: 4 },
    rounds: 5,
    warmUps: 3,
    ...calls(onSameServer("postgres", "dbos"), { agents: 64, runs: 1 }),
  },
  "transaction-1": {
    work: "A transactional tool, 1 agent",
    against: "A DBOS transaction",
    target: { atLeast: 1 },
    rounds: 5,
    warmUps: 5,
    ...calls(TRANSACTIONS, { agents: 1, runs: 6 }),
  },
  "transaction-64": {
    work: "A transactional tool, 64 agents",
    against: "A DBOS transaction",
    target: { atLeast: 1 },
    rounds: 3,
    warmUps: 2,
    ...calls(TRANSACTIONS, { agents: 64, runs: 1, calls: 32 }),
  },
};

export const FLOOR_ROWS: Record<string, Row> = {
  cpu: {
    work: "CPU for a call, with no store",
    against: "The floor",
    unit: "µs",
    target: { atMost: 2.5 },
    rounds: 7,
    warmUps: 2,
    sides: async () => [false, true].map((isFloor) => ({ name: "call-cpu", settings: { isFloor } })),
  },
  "cold-read": {
    work: "CPU of a cold read, for each earlier call",
    against: "Parsing and hashing",
    unit: "µs",
    target: { atMost: 2 },
    rounds: 7,
    warmUps: 3,
    sides: async () => [false, true].map((isFloor) => ({ name: "cold-call", settings: { isFloor } })),
  },
  "floor-64": {
    work: "The floor on Redis, 64 agents",
    against: "Powertools",
    rounds: 5,
    warmUps: 2,
    ...calls(floorBeside("redis", "powertools"), { agents: 64, runs: 2 }),
  },
  "floor-1": {
    work: "The floor on Redis, 1 agent",
    against: "Powertools",
    rounds: 5,
    warmUps: 5,
    ...calls(floorBeside("redis", "powertools"), { agents: 1, runs: 40 }),
  },
  "floor-postgres": {
    work: "The floor on PostgreSQL, 1 agent",
    against: "DBOS",
    rounds: 5,
    warmUps: 3,
    ...calls(floorBeside("postgres", "dbos"), { agents: 1, runs: 40 }),
  },
};

export const BUDGET_ROWS: Record<string, Row> = {
  "budget-1": {
    work: "A budgeted call on Redis, 1 agent",
    against: "A plain call",
    rounds: 5,
    warmUps: 5,
    ...calls(BUDGET_ON_REDIS, { agents: 1, runs: 6 }),
  },
  "budget-64": {
    work: "64 agents on one budget, on Redis",
    against: "Plain calls",
    rounds: 5,
    warmUps: 2,
    ...calls(BUDGET_ON_REDIS, { agents: 64, runs: 1 }),
  },
  "budget-age": {
    work: "CPU for a call after 100,000 on its budget",
    against: "After 1,000",
    unit: "µs",
    target: { atMost: 1.5 },
    rounds: 5,
    warmUps: 3,
    sides: atSizes([100_000, 1_000], (path, past) => ({ name: "budget-age", settings: { path, past } })),
  },
};

export const SCALE_ROWS: Record<string, Row> = {
  "long-run": {
    work: "The 10,000th call of a run",
    against: "Its 100th",
    unit: "µs",
    target: { atMost: 1.2 },
    rounds: 5,
    warmUps: 1,
    sides: async () => [10_000, 100].map((nth) => ({ name: "nth-call", settings: { nth, calls: 10_000 } })),
  },
  inspect: {
    work: "Cold `inspect` of 100,000 calls",
    against: "Of 10,000",
    unit: "ms",
    target: { atMost: 12 },
    rounds: 3,
    warmUps: 1,
    sides: atSizes([100_000, 10_000], (path, calls) => ({ name: "cold-inspect", settings: { path, calls } })),
  },
  recover: {
    work: "`recover` of 10 open runs among 100,000",
    against: "Among 10,000",
    unit: "ms",
    target: { atMost: 1.5 },
    rounds: 9,
    warmUps: 3,
    sides: atSizes([100_000, 10_000], (path, runs) => ({ name: "recovery", settings: { path, runs } })),
  },
  heap: {
    work: "Heap after 300,000 calls",
    against: "After 30,000",
    unit: "MiB",
    target: { atMost: 1.2 },
    rounds: 1,
    warmUps: 0,
    sides: async () => [300_000, 30_000].map((calls) => ({ name: "heap", settings: { calls } })),
  },
  "cold-heap": {
    work: "Heap for a run of 4,000 calls of 30 KB",
    against: "Of 400 bytes",
    unit: "MiB",
    rounds: 1,
    warmUps: 1,
    sides: atSizes([15_000, 60], (path, bytes) => ({ name: "cold-heap", settings: { path, bytes } })),
  },
};
