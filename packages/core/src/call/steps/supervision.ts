import { isWrite } from "../../format/effect-class.ts";
import type { ToolFailure } from "../../format/payload.ts";
import type { HeldGate } from "../../ports/gate.ts";
import type { CallRequest } from "../../rules/call-request.ts";
import type { Run } from "../../runtime/run.ts";
import type { Ticket } from "../../runtime/tickets.ts";
import { recordLostLease, renewLease } from "./record-end.ts";

/** How long after its abort a write that has not ended keeps its lease. */
const MAX_OVERRUN_MS = 10 * 60_000;

/** The watch that is kept over a running tool: its lease, its timeout, and whatever else aborts its signal. */
export class Supervision {
  readonly controller = new AbortController();
  /** It timed out or was cancelled, and has had one turn of the event loop to answer that. */
  onGivenUp: ((failure: ToolFailure) => void) | undefined;
  readonly #run: Run;
  readonly #request: CallRequest;
  readonly #ticket: Ticket;
  readonly #gate: HeldGate | undefined;
  readonly #cancelTimers: (() => void)[];
  #cancelBeat: () => void;
  #cancelExpiry: (() => void) | undefined;
  #leasedUntil: number;
  #isAwaited = true;
  #isRenewing = true;

  constructor(run: Run, request: CallRequest, ticket: Ticket, leasedUntil: number, gate: HeldGate | undefined) {
    const { environment, leaseMs } = run.engine;
    const { timeoutMs } = request.tool;
    this.#run = run;
    this.#request = request;
    this.#ticket = ticket;
    this.#gate = gate;
    this.#leasedUntil = leasedUntil;
    const timedOut = () =>
      this.#giveUp({ code: "timed-out", message: `The tool did not finish within ${timeoutMs} ms.` });
    this.#cancelTimers = [environment.setTimer(timedOut, timeoutMs)];
    // The first beat also sets the expiry timer, so that a quick tool does not pay for that.
    this.#cancelBeat = environment.setTimer(() => this.#beat(), leasedUntil - (leaseMs * 2) / 3 - run.now(), true);
    ticket.onCancelled = (actor) => this.#giveUp({ code: "aborted", message: `Cancelled by ${actor}.` });
    request.signal?.addEventListener("abort", this.#callerAborted);
    gate?.lost.addEventListener("abort", this.#leaseLost);
    run.writer.runningTools++;
  }

  /** The tool has returned or thrown, so nothing aborts it any more. Its lease is kept until that is recorded. */
  toolEnded(): void {
    this.#isAwaited = false;
    this.#ticket.isRunning = false;
    for (const cancel of this.#cancelTimers) cancel();
    this.#request.signal?.removeEventListener("abort", this.#callerAborted);
    this.#gate?.lost.removeEventListener("abort", this.#leaseLost);
  }

  stopRenewing(): void {
    if (this.#isRenewing) this.#run.writer.runningTools--;
    this.#isRenewing = false;
    this.#cancelBeat();
    this.#cancelExpiry?.();
  }

  async #beat(): Promise<void> {
    const { environment, leaseMs } = this.#run.engine;
    this.#watchExpiry();
    const renewedUntil = await this.#run
      .transact((draft) => this.#isRenewing && renewLease(draft, this.#ticket), true)
      .catch(() => undefined);
    if (!this.#isRenewing) return;
    if (renewedUntil === false) return this.#leaseLost();
    if (renewedUntil !== undefined) {
      this.#leasedUntil = renewedUntil;
      this.#watchExpiry();
    }
    this.#cancelBeat = environment.setTimer(() => this.#beat(), leaseMs / (renewedUntil ? 3 : 10), true);
  }

  #watchExpiry(): void {
    const leftMs = this.#leasedUntil - this.#run.now();
    this.#cancelExpiry?.();
    if (leftMs <= 0) this.#leaseLost();
    else this.#cancelExpiry = this.#run.engine.environment.setTimer(this.#leaseLost, leftMs, true);
  }

  readonly #callerAborted = () => this.#giveUp({ code: "aborted", message: "The caller aborted the call." });

  /** Its lease, or the gate's, was lost. Its result is still worth waiting for. */
  readonly #leaseLost = () => {
    const failure: ToolFailure = { code: "aborted", message: "The attempt's lease was lost while its tool ran." };
    if (this.#isAwaited && this.#abort(failure) && isWrite(this.#request.tool.effect)) {
      recordLostLease(this.#run, this.#ticket, failure);
    }
  };

  #giveUp(failure: ToolFailure): void {
    if (!this.#isAwaited) return;
    this.#isAwaited = false;
    this.#cancelTimers[0]?.();
    this.#cancelTimers.push(this.#run.engine.environment.setTimer(() => this.onGivenUp?.(failure), 0));
    this.#abort(failure);
  }

  #abort({ code, message }: ToolFailure): boolean {
    if (this.controller.signal.aborted) return false;
    const { environment, leaseMs, tickets } = this.#run.engine;
    const writes = isWrite(this.#request.tool.effect);
    const letGo = () => {
      this.stopRenewing();
      tickets.close(this.#ticket);
    };
    if (writes) tickets.markWrong(this.#ticket);
    // A tool that ignores its signal must not hold its resource, or its run, for ever.
    if (this.#gate) this.#cancelTimers.push(environment.setTimer(this.#gate.stopRenewing, leaseMs, true));
    this.#cancelTimers.push(environment.setTimer(letGo, writes ? MAX_OVERRUN_MS : leaseMs, true));
    this.controller.abort(new DOMException(message, code === "timed-out" ? "TimeoutError" : "AbortError"));
    return true;
  }
}
