import type { Address, BackendKind } from "../backends.ts";
import type { GuardSpec } from "../guards/open-guard.ts";
import type { Load } from "../guards/workload.ts";
import type { SubjectSpec } from "../rounds/subject.ts";

/** One comparison, and the ratio that it should reach. */
export interface Row {
  work: string;
  against: string;
  unit: string;
  target: { atLeast: number } | { atMost: number };
  rounds: number;
  warmUps: number;
  /** Onceward's side, and then the other. */
  sides(addressOf: (kind: BackendKind) => Promise<Address>): Promise<SubjectSpec[]>;
}

type Side = [GuardSpec["name"], BackendKind];

const onSameServer = (kind: BackendKind, peer: GuardSpec["name"]): Side[] => [
  ["onceward", kind],
  [peer, kind],
];

const TRANSACTIONS: Side[] = [
  ["onceward-transaction", "postgres"],
  ["dbos-transaction", "postgres"],
];

function calls(sides: Side[], load: Load, measure: "rate" | "latency" = "rate"): Pick<Row, "unit" | "sides"> {
  return {
    unit: measure === "rate" ? "calls/s" : "ms",
    async sides(addressOf) {
      const specs: SubjectSpec[] = [];
      for (const [name, kind] of sides) {
        specs.push({ name: "calls", settings: { guard: { name, address: await addressOf(kind) }, load, measure } });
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

export const ROWS: Record<string, Row> = {
  "redis-64": {
    work: "Redis, 64 agents",
    against: "Powertools",
    target: { atLeast: 1 },
    rounds: 11,
    warmUps: 3,
    ...calls(onSameServer("redis", "powertools"), { agents: 64, runs: 2 }),
  },
  "redis-1": {
    work: "Redis, 1 agent",
    against: "Powertools",
    target: { atLeast: 0.85 },
    rounds: 15,
    warmUps: 6,
    ...calls(onSameServer("redis", "powertools"), { agents: 1, runs: 10 }),
  },
  "dynamodb-1": {
    work: "DynamoDB Local, 1 agent, median latency",
    against: "Powertools",
    target: { atMost: 1.15 },
    rounds: 7,
    warmUps: 2,
    ...calls(onSameServer("dynamodb", "powertools"), { agents: 1, runs: 8 }, "latency"),
  },
  "dynamodb-8": {
    work: "DynamoDB Local, 8 parallel calls in a run",
    against: "Powertools",
    target: { atLeast: 3 },
    rounds: 7,
    // Onceward sends an eighth of the requests, so the SDK's code takes longer to get hot.
    warmUps: 10,
    ...calls(onSameServer("dynamodb", "powertools"), { agents: 1, runs: 16, parallel: 8 }),
  },
  "sqlite-1": {
    work: "SQLite, 1 agent",
    against: "Two bare commits",
    target: { atLeast: 0.8 },
    rounds: 15,
    warmUps: 6,
    ...calls(onSameServer("sqlite", "bare-commits"), { agents: 1, runs: 10 }),
  },
  "postgres-1": {
    work: "PostgreSQL, 1 agent",
    against: "DBOS",
    target: { atLeast: 2 },
    rounds: 11,
    warmUps: 6,
    ...calls(onSameServer("postgres", "dbos"), { agents: 1, runs: 10 }),
  },
  "postgres-64": {
    work: "PostgreSQL, 64 agents",
    against: "DBOS",
    target: { atLeast: 4 },
    rounds: 7,
    warmUps: 2,
    ...calls(onSameServer("postgres", "dbos"), { agents: 64, runs: 1 }),
  },
  "transaction-1": {
    work: "A transactional tool, 1 agent",
    against: "A DBOS transaction",
    target: { atLeast: 1 },
    rounds: 9,
    warmUps: 6,
    ...calls(TRANSACTIONS, { agents: 1, runs: 8 }),
  },
  "transaction-64": {
    work: "A transactional tool, 64 agents",
    against: "A DBOS transaction",
    target: { atLeast: 1 },
    rounds: 5,
    warmUps: 2,
    ...calls(TRANSACTIONS, { agents: 64, runs: 1 }),
  },
  "long-run": {
    work: "The 10,000th call of a run",
    against: "Its 100th",
    unit: "µs",
    target: { atMost: 1.2 },
    rounds: 7,
    warmUps: 1,
    sides: async () => [10_000, 100].map((nth) => ({ name: "nth-call", settings: { nth, calls: 10_000 } })),
  },
  inspect: {
    work: "Cold `inspect` of 100,000 calls",
    against: "Of 10,000",
    unit: "ms",
    target: { atMost: 12 },
    rounds: 5,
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
    work: "Heap after 1,000,000 calls",
    against: "After 100,000",
    unit: "MiB",
    target: { atMost: 1.2 },
    rounds: 1,
    warmUps: 0,
    sides: atSizes([1_000_000, 100_000], (path, calls) => ({ name: "heap", settings: { path, calls } })),
  },
};
