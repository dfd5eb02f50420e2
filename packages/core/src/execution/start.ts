import type { Run } from "../runtime/run.ts";
import type { Call } from "../trajectory/call.ts";
import type { Ticket } from "../trajectory/liveness.ts";
import { findCall } from "../trajectory/run-state.ts";
import type { Action } from "./action.ts";
import type { Sighting } from "./admission.ts";
import { persist } from "./persist.ts";
import { applyRuling, type Ruling } from "./ruling.ts";
import { permitFor, type Visit } from "./visit.ts";

// In a long outage every call fails at its start. Past this many, a start that did land is left unknown.
const MAX_TICKETS_TO_DISOWN = 10_000;

/** A start that is durable, and whose tool has not been invoked yet. */
export interface Started {
  is: "started";
  action: Action;
  attempt: number;
  ticket: number;
  held: Ticket;
  expiresAt: number;
}

/** Appends the ruling and the start, and the seal if that is not yet durable, in one record. */
export async function start(visit: Visit, ruling: Ruling): Promise<Started | Sighting> {
  const { run, tool } = visit;
  const { engine } = run;
  const ticket = ++engine.lastTicket;
  const settleMs = tool.settleMs ?? engine.settleMs;
  const callId = ruling.action.call.id;
  let wasDrafted = false;
  const held = { tenant: run.tenant, runId: run.id, toolCallId: callId, attempt: 0, isRunning: true, wentWrong: false };
  engine.tickets.set(ticket, held);
  try {
    const started = await run.transact((draft): Started | Sighting => {
      const { seen, stands } = applyRuling(draft, visit, ruling);
      if (!stands || engine.isDraining) return seen;
      const attempt = draft.call(callId).attempts.length + 1;
      const expiresAt = draft.view.now + engine.leaseMs;
      const command = {
        kind: "START",
        call: callId,
        attempt,
        runtime: engine.id,
        ticket,
        expiresAt,
        settleMs,
      } as const;
      if (!draft.apply(command, permitFor(visit))) return seen;
      wasDrafted = true;
      held.attempt = attempt;
      return { is: "started", action: ruling.action, attempt, ticket, held, expiresAt };
    });
    if (started.is !== "started") engine.tickets.delete(ticket);
    return started;
  } catch (error) {
    held.isRunning = false;
    if (wasDrafted && engine.tickets.size <= MAX_TICKETS_TO_DISOWN) disownStart(run, callId, ticket);
    else engine.tickets.delete(ticket);
    throw error;
  }
}

/** An append that failed may have landed, or may yet. If it does, the log must learn that the tool never ran. */
function disownStart(run: Run, callId: string, ticket: number): void {
  const leaseEndsAt = run.now() + run.engine.leaseMs;
  const { replica } = run.writer;
  const position = replica.cursor.next;
  const attemptIn = (call: Call | undefined) =>
    call?.attempts.find((attempt) => attempt.runtime === run.engine.id && attempt.ticket === ticket);

  const release = () => run.engine.tickets.delete(ticket);
  persist(run, () => {
    const readAt = run.now();
    return run.transact((draft) => {
      const attempt = attemptIn(findCall(draft.state, callId));
      if (attempt) return draft.apply({ kind: "NOT_STARTED", call: callId, attempt: attempt.number });
      // Once another record has the position, the start cannot land. One that lands after its lease is simply unknown.
      return replica.cursor.next > position || readAt > leaseEndsAt ? false : undefined;
    }, true);
  }).then(release, release);
}
