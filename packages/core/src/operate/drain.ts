import type { AttemptRef } from "../ports/outcome.ts";
import { type Checks, checkOptions, milliseconds } from "../runtime/option-checks.ts";
import { engineOf, type Runtime } from "../runtime/runtime.ts";
import type { Ticket } from "../runtime/tickets.ts";
import { sleep } from "../time/deadline.ts";

/** The options of {@link drain}. */
export interface DrainOptions {
  /** How long to wait for running tools and their records. Default 30 s. */
  timeoutMs?: number;
}

/** What {@link drain} left. If the process ends now, each of these writes is unknown. */
export interface Drainage {
  /** Nothing is left. */
  drained: boolean;
  /** The attempts whose tools still run. */
  running: (AttemptRef & { tenant: string })[];
  /** The attempts that have ended, but whose end the journal does not have. */
  unrecorded: (AttemptRef & { tenant: string })[];
}

const CHECKS: Checks<DrainOptions> = { timeoutMs: milliseconds(0) };
const POLL_MS = 10;

/**
 * Stops a runtime from starting tools, for good, and waits until those that run have ended and are recorded. It aborts
 * nothing. New and waiting calls answer `in-progress`, and another worker can start them.
 *
 * @example
 * process.once("SIGTERM", async () => {
 *   const { drained } = await drain(runtime, { timeoutMs: 25_000 });
 *   await store.close();
 *   process.exit(drained ? 0 : 1);
 * });
 */
export async function drain(runtime: Runtime, options: DrainOptions = {}): Promise<Drainage> {
  const engine = engineOf(runtime);
  checkOptions("drain", options, CHECKS, "invalid-request");
  const { environment, tickets } = engine;
  const until = environment.now() + (options.timeoutMs ?? 30_000);
  const isIdle = () => tickets.open.size === 0 && engine.callsUnderWay === 0;

  engine.isDraining = true;
  for (const endWait of engine.waits) endWait();
  while (!isIdle() && environment.now() < until) await sleep(environment, Math.min(POLL_MS, until - environment.now()));

  const left = [...tickets.open.values(), ...tickets.lost];
  const refOf = ({ tenant, runId, toolCallId, attempt }: Ticket) => ({ tenant, runId, toolCallId, attempt });
  return {
    drained: isIdle() && tickets.lost.length === 0,
    running: left.filter(({ isRunning }) => isRunning).map(refOf),
    unrecorded: left.filter(({ isRunning }) => !isRunning).map(refOf),
  };
}
