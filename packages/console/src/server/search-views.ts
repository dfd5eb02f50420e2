import { type CallStatus, OncewardError } from "@onceward/core";
import { type RunStatusFilter, searchCalls, searchRuns } from "@onceward/search";
import { type Fields, optionalTextIn } from "./fields.ts";
import type { ConsoleSession } from "./session.ts";
import type { CallsView, RunsView } from "./views.ts";

const ROWS_ON_A_PAGE = 50;
const OPEN: RunStatusFilter[] = ["blocked", "awaiting-approval", "running"];

export async function callsView(session: ConsoleSession, fields: Fields, signal: AbortSignal): Promise<CallsView> {
  const { runtime, tenant } = session.scope(fields);
  const text = (name: string) => optionalTextIn(fields, name);
  const { calls, ...page } = await searchCalls(runtime, {
    tenant,
    text: text("text"),
    since: timeIn(fields, "since"),
    until: timeIn(fields, "until"),
    tool: text("tool"),
    // The search checks it.
    status: text("status") as CallStatus | undefined,
    principal: text("principal"),
    cursor: text("cursor"),
    limit: ROWS_ON_A_PAGE,
    signal,
  });
  return { ...page, calls: calls.map(({ args: _args, result: _result, request: _request, ...row }) => row) };
}

export function runsView(session: ConsoleSession, fields: Fields, signal: AbortSignal): Promise<RunsView> {
  const { runtime, tenant } = session.scope(fields);
  const status = optionalTextIn(fields, "status");
  return searchRuns(runtime, {
    tenant,
    text: optionalTextIn(fields, "text"),
    status: status === "open" ? OPEN : (status as RunStatusFilter | undefined),
    cursor: optionalTextIn(fields, "cursor"),
    limit: ROWS_ON_A_PAGE,
    signal,
  });
}

function timeIn(fields: Fields, name: string): number | undefined {
  const text = optionalTextIn(fields, name);
  if (text === undefined) return undefined;
  if (/^\d{4}-.*Z$/.test(text) && !Number.isNaN(Date.parse(text))) return Date.parse(text);
  throw new OncewardError("invalid-request", `The request must give \`${name}\` as in 2026-03-01T02:15:00Z.`);
}
