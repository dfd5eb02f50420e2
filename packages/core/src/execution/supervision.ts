import { isWrite } from "../action/effect-class.ts";
import type { ToolFailure } from "../trajectory/payload.ts";
import { findCall } from "../trajectory/run-state.ts";
import type { GatePass } from "./gate-pass.ts";
import { keepLease } from "./heartbeat.ts";
import type { Started } from "./start.ts";
import type { Visit } from "./visit.ts";

/** How long after its abort a write that has not ended keeps its lease. */
const MAX_OVERRUN_MS = 10 * 60_000;

/** The watch that is kept over a running tool. */
export interface Supervision {
  controller: AbortController;
  /** The tool has returned or thrown, so nothing aborts it any more. Its lease is still kept. */
  toolEnded(): void;
  /** Its end is recorded, or as good as given up. */
  stop(): void;
}

interface Reactions {
  /** Its lease, or the gate's, was lost. Its result is still worth waiting for. */
  onLeaseLost(failure: ToolFailure): void;
  /** It timed out or was cancelled, and has had one turn of the event loop to answer that. */
  onGivenUp(failure: ToolFailure): void;
}

export function supervise(
  visit: Visit,
  started: Started,
  gate: GatePass | undefined,
  reactions: Reactions,
): Supervision {
  const { run, tool, signal } = visit;
  const { environment, leaseMs, tickets } = run.engine;
  const controller = new AbortController();
  const cancelTimers = [environment.setTimer(timedOut, tool.timeoutMs)];
  const stopLease = keepLease(run, started, leaseLost);
  let state: "running" | "given-up" | "ended" = "running";

  function abort(failure: ToolFailure): boolean {
    if (controller.signal.aborted) return false;
    if (isWrite(tool.effect)) started.held.wentWrong = true;
    // A tool that ignores its signal must not hold its resource, or its run, for ever.
    if (gate) cancelTimers.push(environment.setTimer(gate.stopRenewing, leaseMs, true));
    cancelTimers.push(environment.setTimer(stopRenewing, isWrite(tool.effect) ? MAX_OVERRUN_MS : leaseMs, true));
    controller.abort(new DOMException(failure.message, failure.code === "timed-out" ? "TimeoutError" : "AbortError"));
    return true;
  }

  function giveUp(failure: ToolFailure) {
    if (state !== "running") return;
    state = "given-up";
    cancelTimers[0]?.();
    cancelTimers.push(environment.setTimer(() => reactions.onGivenUp(failure), 0));
    abort(failure);
  }

  function timedOut() {
    giveUp({ code: "timed-out", message: `The tool did not finish within ${tool.timeoutMs} ms.` });
  }

  function callerAborted() {
    giveUp({ code: "aborted", message: "The caller aborted the call." });
  }

  function runChanged() {
    const ending = findCall(run.lastKnown, started.action.call.id)?.ending;
    if (ending?.kind === "CANCELLATION") giveUp({ code: "aborted", message: `Cancelled by ${ending.actor}.` });
  }

  function leaseLost() {
    const failure: ToolFailure = { code: "aborted", message: "The attempt's lease was lost while its tool ran." };
    if (state === "running" && abort(failure)) reactions.onLeaseLost(failure);
  }

  function stopRenewing() {
    stopLease();
    tickets.delete(started.ticket);
    run.writer.listeners.delete(runChanged);
  }

  signal?.addEventListener("abort", callerAborted);
  gate?.lost.addEventListener("abort", leaseLost);
  run.writer.listeners.add(runChanged);

  return {
    controller,
    toolEnded() {
      state = "ended";
      started.held.isRunning = false;
      for (const cancel of cancelTimers) cancel();
      signal?.removeEventListener("abort", callerAborted);
      gate?.lost.removeEventListener("abort", leaseLost);
      run.writer.listeners.delete(runChanged);
    },
    stop: stopLease,
  };
}
