// A travel agency, for quorums, edits, budgets, undo and notices. Released fixtures depend on its names and values.
import {
  createRuntime,
  decideApproval,
  defineTool,
  inspectCall,
  openTrajectory,
  policy,
  type RuntimeOptions,
  type Store,
  type ToolDefinition,
  type Trajectory,
} from "@onceward/core";
import { authenticator, FINANCE_LEAD, PORTAL } from "./keys.ts";

export interface Booking {
  item: string;
  cents: number;
}

export const AGENCY = "travel";
/** The run that has every kind of node that release 1 lacks. */
export const TRIP_RUN = "trip";
export const SENDER = "on-call";
export const BUDGET_LIMIT = 300_000;
/** Each run has a budget of its own. */
export const budgetOf = (runId: string) => `spending of ${runId}`;

const SIGNERS = {
  "finance-lead": { privateKey: FINANCE_LEAD },
  ann: { privateKey: PORTAL, issuer: "portal", groups: ["travel"] },
};

const rules = policy<Booking>("agency.bookings", "1.0.0", ({ tool, args, evaluation }) => {
  if (tool.endsWith(".undo")) return "allow";
  return {
    decision: args.cents > 50_000 ? "require-approval" : "allow",
    approvers: args.cents > 50_000 ? [["finance-lead"], [{ group: "travel" }]] : ["finance-lead"],
    editable: ["cents"],
    budgets: [{ name: budgetOf(evaluation.runId), amount: args.cents, limit: BUDGET_LIMIT, windowMs: 86_400_000 }],
    overBudget: "require-approval",
  };
});

export function agency(store: Store, options: Partial<RuntimeOptions> = {}) {
  const patience = { leaseMs: 120_000, limits: { portTimeoutMs: 60_000 } };
  const runtime = createRuntime({ store, policy: rules, authenticator, ...patience, ...options });
  const run = (runId: string) => openTrajectory(runtime, runId, { tenant: AGENCY, principal: "travel-agent" });

  const booked: Booking[] = [];
  const cancelled: unknown[] = [];
  const book = (changes: Partial<ToolDefinition<Booking, unknown>> = {}) =>
    defineTool({
      name: "book",
      effect: "NON_IDEMPOTENT_WRITE",
      execute(booking: Booking) {
        booked.push(booking);
        return { reference: booking.item, cents: booking.cents };
      },
      undo: { execute: ({ result }) => void cancelled.push(result) },
      ...changes,
    });
  return { runtime, run, book, booked, cancelled };
}

/** Approves the call as it now stands or, given `args`, with those in place of its own. */
export async function approveAs(actor: keyof typeof SIGNERS, run: Trajectory, toolCallId: string, args?: Booking) {
  const { actionDigest, request } = await inspectCall(run, toolCallId);
  const seen = { actionDigest, overBudget: request?.overBudget };
  return decideApproval(run, toolCallId, { ...seen, decision: "approve", actor, ...SIGNERS[actor], args });
}
