import type { AttemptRef } from "../ports/outcome.ts";
import type { OwnStarts } from "../state/liveness.ts";

/** One start of this runtime, from when it is drafted until its tool has ended and that is recorded. */
export interface Ticket extends AttemptRef {
  readonly number: number;
  tenant: string;
  isRunning: boolean;
  wentWrong: boolean;
  onCancelled: ((actor: string) => void) | undefined;
}

const MAX_LOST = 1_000;

/** What a runtime knows about its own starts before the log does. */
export class Tickets implements OwnStarts {
  readonly open = new Map<number, Ticket>();
  /** The latest starts whose result could not be recorded, and has been given up. */
  readonly lost: Ticket[] = [];
  readonly #wentWrong = new Set<Ticket>();
  #last = 0;

  issue(tenant: string, runId: string): Ticket {
    const number = ++this.#last;
    const ticket = {
      number,
      tenant,
      runId,
      toolCallId: "",
      attempt: 0,
      isRunning: true,
      wentWrong: false,
      onCancelled: undefined,
    };
    this.open.set(number, ticket);
    return ticket;
  }

  get(number: number): Ticket | undefined {
    return this.open.get(number);
  }

  /** Makes its attempt unknown here at once, with no I/O. */
  markWrong(ticket: Ticket): void {
    ticket.wentWrong = true;
    if (this.open.has(ticket.number)) this.#wentWrong.add(ticket);
  }

  anyWentWrongIn(runId: string): boolean {
    for (const ticket of this.#wentWrong) if (ticket.runId === runId) return true;
    return false;
  }

  close(ticket: Ticket): void {
    // A map's discarded tables still hold the ticket, which would keep all of its call alive until a full collection.
    ticket.onCancelled = undefined;
    this.open.delete(ticket.number);
    this.#wentWrong.delete(ticket);
  }

  lose(ticket: Ticket): void {
    this.close(ticket);
    if (this.lost.push(ticket) > MAX_LOST) this.lost.shift();
  }
}
