import { agentStepTable } from "./agent-step.ts";
import { comparisonTable } from "./comparison.ts";
import { costTable } from "./cost.ts";
import { crashTable } from "./crash.ts";
import { GROWTH_TABLE } from "./growth.ts";
import { idleWorkerTable } from "./idle-worker.ts";
import { BUDGET_ROWS, FLOOR_ROWS, PEER_ROWS, SCALE_ROWS } from "./rows.ts";
import { SEARCH_TABLE } from "./search.ts";
import type { Table } from "./table.ts";

/** The tables of docs/performance.md. A function measures one that has no rows to choose from. */
export const TABLES: Record<string, Table | (() => Promise<string>)> = {
  peers: comparisonTable(PEER_ROWS, { withCpu: true }),
  floor: comparisonTable(FLOOR_ROWS),
  budgets: comparisonTable(BUDGET_ROWS),
  scale: comparisonTable(SCALE_ROWS),
  growth: GROWTH_TABLE,
  cost: costTable,
  "agent-step": agentStepTable,
  crash: crashTable,
  worker: idleWorkerTable,
  search: SEARCH_TABLE,
};

/** Filling the stores for a search takes about as long as all the rest. */
export const DEFAULT_TABLES = Object.keys(TABLES).filter((name) => name !== "search");
