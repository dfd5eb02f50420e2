import type { Run } from "../runtime/run.ts";
import type { RunDraft } from "../runtime/run-draft.ts";
import type { Started } from "./start.ts";

/** The lease's new expiry, or false if the attempt can no longer be renewed. */
export function renewLease(draft: RunDraft, { action, attempt }: Started, leaseMs: number): number | false {
  const expiresAt = draft.view.now + leaseMs;
  return draft.apply({ kind: "HEARTBEAT", call: action.call.id, attempt, expiresAt }) && expiresAt;
}

/** Keeps an attempt's lease alive until the returned function is called. `onLost` is called when it cannot. */
export function keepLease(run: Run, started: Started, onLost: () => void): () => void {
  const { expiresAt } = started;
  const { environment, leaseMs } = run.engine;
  let confirmedUntil = expiresAt;
  let stopped = false;
  let cancelExpiry: (() => void) | undefined;
  // The first beat also sets the expiry timer, so that a quick tool pays for one timer only.
  let cancelBeat = environment.setTimer(beat, expiresAt - (leaseMs * 2) / 3 - run.now(), true);

  function watchExpiry() {
    cancelExpiry?.();
    if (run.now() >= confirmedUntil) onLost();
    else cancelExpiry = environment.setTimer(onLost, confirmedUntil - run.now(), true);
  }

  async function beat() {
    watchExpiry();
    const renewedUntil = await run
      .transact((draft) => !stopped && renewLease(draft, started, leaseMs), true)
      .catch(() => undefined);
    if (stopped) return;
    if (renewedUntil === false) return onLost();
    if (renewedUntil !== undefined) {
      confirmedUntil = renewedUntil;
      watchExpiry();
    }
    cancelBeat = environment.setTimer(beat, leaseMs / (renewedUntil ? 3 : 10), true);
  }

  return () => {
    stopped = true;
    cancelBeat();
    cancelExpiry?.();
  };
}
