import { inspectBudget } from "@onceward/core";
import { objectionTo, runPage } from "@onceward-dev/operator";
import { callView } from "./call-view.ts";
import { type Fields, optionalNumberIn, optionalTextIn, textIn } from "./fields.ts";
import type { InboxReader } from "./inbox-reader.ts";
import type { ConsoleOptions, Identity } from "./options.ts";
import type { Route } from "./route.ts";
import { RunReader } from "./run-reader.ts";
import { callsView, runsView } from "./search-views.ts";
import type { ConsoleSession } from "./session.ts";
import type { BudgetView, SessionView } from "./views.ts";

const ROWS_ON_A_PAGE = 50;

const view = (handle: Route["handle"]): Route => ({ role: "view", handle });

export function viewRoutes(options: ConsoleOptions, inbox: InboxReader): Record<string, Route> {
  const runs = new RunReader();
  return {
    session: view(async ({ identity }) => sessionView(identity, options)),
    inbox: view((session, fields) => inbox.view(session.contexts(), optionalNumberIn(fields, "offset"))),
    // In the store's order, which needs no index. The page uses `recent-runs`.
    runs: view((session, fields) =>
      runPage(session.context(fields), {
        open: fields.open === "true",
        cursor: optionalTextIn(fields, "cursor"),
        limit: ROWS_ON_A_PAGE,
      }),
    ),
    "recent-runs": view(runsView),
    calls: view(callsView),
    run: view((session, fields) => runs.view(session.run(fields), fields)),
    call: view(async (session, fields) => {
      const call = await callView(session.run(fields), textIn(fields, "toolCallId"));
      const signatory = { ...session.identity, issuer: options.signer?.issuer };
      return { ...call, objection: call.request && objectionTo(call.request, signatory) };
    }),
    budget: view(budgetView),
  };
}

async function budgetView(session: ConsoleSession, fields: Fields): Promise<BudgetView> {
  const { runtime, tenant = "default" } = session.context(fields);
  const name = textIn(fields, "name");
  const { calls, ...budget } = await inspectBudget(runtime, name, { tenant });
  return { ...budget, tenant, name, calls: calls.slice(0, ROWS_ON_A_PAGE), totalCalls: calls.length };
}

function sessionView(identity: Required<Identity>, { signer, signOutUrl }: ConsoleOptions): SessionView {
  const { tenants } = identity;
  return {
    ...identity,
    tenant: tenants !== "all" && tenants.length === 1 ? tenants[0] : undefined,
    key: signer ? (signer.unchecked ? "unchecked" : "known") : "none",
    signOutUrl,
    now: Date.now(),
  };
}
