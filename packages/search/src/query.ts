import { type CallStatus, OncewardError } from "@onceward/core";
import type { Progress } from "./survey.ts";
import { foldCase } from "./text.ts";

/** Every status that a call can have. */
export const CALL_STATUSES = [
  "unstarted",
  "awaiting-approval",
  "approved",
  "running",
  "unknown",
  "succeeded",
  "failed",
  "denied",
  "cancelled",
  "conflict",
  "abandoned",
] as const satisfies readonly CallStatus[];

/** What runs can be filtered by. A pruned run is `pruned` and nothing else. */
export const RUN_STATUSES = ["ready", "running", "awaiting-approval", "blocked", "pruned"] as const;

/** One of {@link RUN_STATUSES}. */
export type RunStatusFilter = (typeof RUN_STATUSES)[number];

/** What every search takes. A result must fit each filter that is given, and any one value of a list. */
interface Query extends Progress {
  /** Default: every tenant. */
  tenant?: string | readonly string[];
  /** At or after this time, in epoch milliseconds. */
  since?: number | Date;
  /** Before this time. */
  until?: number | Date;
  /** From 1 to 1,000. Default 50. */
  limit?: number;
  /** The `cursor` or `previousCursor` of another page of the same search. */
  cursor?: string;
}

/** Which calls to find. `since` and `until` are compared with the time at which a call was sealed. */
export interface CallQuery extends Query {
  /** Part of a run id, an argument or a result, in any letter case. Up to 1,000 characters. */
  text?: string;
  tool?: string | readonly string[];
  status?: CallStatus | readonly CallStatus[];
  principal?: string | readonly string[];
}

/** Which runs to find. `since` and `until` are compared with the time at which a run was last written. */
export interface RunQuery extends Query {
  /** Part of a run id, in any letter case. */
  text?: string;
  status?: RunStatusFilter | readonly RunStatusFilter[];
  /** Runs with a call of this principal's. */
  principal?: string | readonly string[];
}

/** A query, checked. Each test passes everything if its filter was not given. */
export interface Filter extends Progress {
  tenants: readonly string[] | undefined;
  /** With its case folded. */
  text: string | undefined;
  hasPrincipal: boolean;
  limit: number;
  cursor: string | undefined;
  fitsTime(at: number): boolean;
  fitsTool(tool: string): boolean;
  fitsStatus(status: string): boolean;
  fitsPrincipal(principal: string | null): boolean;
}

const MAX_TEXT_LENGTH = 1_000;
const MAX_LIMIT = 1_000;

export const callFilter = (query: CallQuery) => filterOf("searchCalls", query, CALL_STATUSES);

export function runFilter(query: RunQuery): Filter {
  if (isObject(query) && "tool" in query) throw misuse("searchRuns", "`tool` is an option of searchCalls only");
  return filterOf("searchRuns", query, RUN_STATUSES);
}

export const misuse = (caller: string, advice: string) => new OncewardError("invalid-request", `${caller}: ${advice}.`);

export const isObject = (value: unknown) => typeof value === "object" && value !== null && !Array.isArray(value);

/** Checks the options that all long work takes, and refuses any other: a misspelt filter would widen a search. */
export function checkProgress(caller: string, options: Progress): Progress {
  const { signal, onProgress, ...unknown } = options;
  const [misspelt] = Object.keys(unknown);
  if (misspelt !== undefined) throw misuse(caller, `\`${misspelt}\` is not an option. Check its spelling`);
  if (signal !== undefined && !(signal instanceof AbortSignal)) throw misuse(caller, "`signal` must be an AbortSignal");
  if (onProgress !== undefined && typeof onProgress !== "function") {
    throw misuse(caller, "`onProgress` must be a function");
  }
  return { signal, onProgress };
}

function filterOf(caller: string, query: CallQuery | RunQuery, statuses: readonly string[]): Filter {
  function demand(condition: boolean, advice: string): void {
    if (!condition) throw misuse(caller, advice);
  }

  function namesIn(option: string, given: string | readonly string[] | undefined): readonly string[] | undefined {
    const names = given === undefined ? undefined : [...new Set([given].flat())];
    demand(
      names?.every((name) => typeof name === "string" && name !== "") ?? true,
      `\`${option}\` must be text that is not empty, or a list of such`,
    );
    return names;
  }

  function timeIn(option: string, given: number | Date): number {
    const at = given instanceof Date ? given.getTime() : given;
    demand(typeof at === "number" && !Number.isNaN(at), `\`${option}\` must be a Date, or epoch milliseconds`);
    return at;
  }

  demand(isObject(query), 'the query must be an object, such as { text: "A-17" }');
  const {
    tenant,
    text = "",
    tool,
    status,
    principal,
    since = -Infinity,
    until = Infinity,
    limit = 50,
    cursor,
    ...rest
  } = query as CallQuery;
  const progress = checkProgress(caller, rest);
  demand(typeof text === "string" && text.length <= MAX_TEXT_LENGTH, "`text` must be text of up to 1,000 characters");
  demand(Number.isInteger(limit) && limit >= 1 && limit <= MAX_LIMIT, "`limit` must be a whole number from 1 to 1,000");
  demand(cursor === undefined || typeof cursor === "string", "`cursor` must be one that a search gave");
  const [from, to] = [timeIn("since", since), timeIn("until", until)];
  demand(from <= to, "`since` is later than `until`. Swap them");
  const [tools, wanted, principals] = [
    namesIn("tool", tool),
    namesIn("status", status),
    namesIn("principal", principal),
  ];
  demand(wanted?.every((one) => statuses.includes(one)) ?? true, `\`status\` must be one of ${statuses.join(", ")}`);

  return {
    ...progress,
    tenants: namesIn("tenant", tenant),
    text: foldCase(text) || undefined,
    hasPrincipal: principals !== undefined,
    limit,
    cursor,
    fitsTime: (at) => at >= from && at < to,
    fitsTool: (name) => tools?.includes(name) ?? true,
    fitsStatus: (name) => wanted?.includes(name) ?? true,
    fitsPrincipal: (name) => principals?.includes(name as string) ?? true,
  };
}
