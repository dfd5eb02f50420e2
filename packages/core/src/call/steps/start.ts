import type { Command } from "../../format/node.ts";
import type { CallRequest, Start } from "../../rules/call-request.ts";
import type { Step } from "../../rules/next-step.ts";
import type { Run, RunDraft } from "../../runtime/run.ts";
import type { Ticket } from "../../runtime/tickets.ts";
import { findCall } from "../../state/run.ts";
import { persist } from "./record-end.ts";

// In a long outage every call fails at its start. Past this many, a start that did land is left unknown.
const MAX_TICKETS_TO_DISOWN = 10_000;

/** Adds the start to the record that has its authorization. */
export function start(
  { engine }: Run,
  draft: RunDraft,
  request: CallRequest,
  { call, input }: Extract<Step, { stage: "start" }>,
  ticket: Ticket,
): Start | undefined {
  const { tool } = request;
  const attempt = call.attempts.length + 1;
  const expiresAt = draft.view.now + engine.leaseMs;
  const settleMs = tool.settleMs ?? engine.settleMs;
  const command: Command = {
    kind: "START",
    call: call.id,
    attempt,
    runtime: engine.id,
    ticket: ticket.number,
    expiresAt,
    settleMs,
  };
  ticket.toolCallId = call.id;
  ticket.attempt = attempt;
  if (tool.transactional) draft.apply({ kind: "TRANSACTIONAL", call: call.id, attempt });
  return draft.apply(command, request)
    ? { callId: call.id, input, attempt, ticket: ticket.number, expiresAt }
    : undefined;
}

/** An append that failed may have landed, or may yet. If it does, the log must learn that the tool never ran. */
export function disownStart(run: Run, ticket: Ticket): void {
  const { id, tickets, leaseMs } = run.engine;
  const close = () => tickets.close(ticket);
  const leaseEndsAt = run.now() + leaseMs;
  const { replica } = run.writer;
  const position = replica.cursor.next;
  ticket.isRunning = false;

  function disown() {
    const readAt = run.now();
    return run.transact((draft) => {
      const call = findCall(draft.state, ticket.toolCallId);
      const attempt = call?.attempts.find((each) => each.runtime === id && each.ticket === ticket.number);
      if (attempt) return draft.apply({ kind: "NOT_STARTED", call: ticket.toolCallId, attempt: attempt.number });
      // Once another record has the position, the start cannot land. One that lands after its lease is simply unknown.
      return replica.cursor.next > position || readAt > leaseEndsAt ? false : undefined;
    }, true);
  }
  if (tickets.open.size > MAX_TICKETS_TO_DISOWN) close();
  else persist(run, disown).then(close, close);
}
