import type { GateLease } from "../control/concurrency.ts";
import { asStoreError } from "../errors/store-error.ts";
import type { Engine } from "../runtime/engine.ts";
import { withDeadline } from "../time/deadline.ts";
import { type Action, resourceOf } from "./action.ts";
import { look, type Sighting } from "./admission.ts";
import type { BareOutcome } from "./outcome.ts";
import type { Visit } from "./visit.ts";

/** A gate lease, held for one attempt. */
export class GatePass {
  readonly lost: AbortSignal;
  readonly stopRenewing: () => void;
  readonly #release: () => Promise<void>;
  #tool: Promise<unknown> | undefined;

  constructor(engine: Engine, lease: GateLease, renewal: AbortController) {
    this.lost = lease.signal;
    this.stopRenewing = () => renewal.abort();
    this.#release = () => release(engine, lease);
  }

  /** A tool that outlives its caller's wait still works on the resource. */
  holdUntil(toolEnds: Promise<unknown>): void {
    this.#tool = toolEnds;
  }

  async release(): Promise<void> {
    if (this.#tool) void this.#tool.then(this.#release);
    else await this.#release();
  }
}

/** Nothing, for a tool without `concurrency`. */
export async function enterGate(visit: Visit, action: Action): Promise<GatePass | BareOutcome | Sighting | undefined> {
  const { run, tool, signal, progress } = visit;
  const resource = resourceOf(run, tool, action);
  if (!tool.concurrency || resource === undefined) return undefined;
  const { engine } = run;
  const { mode, limit } = tool.concurrency;
  const waitMs = Math.max(0, progress.waitUntil - run.now());
  const renewal = new AbortController();
  const stopWaiting = () => renewal.abort();
  if (signal?.aborted || engine.isDraining) return look(visit);
  engine.waits.add(stopWaiting);
  signal?.addEventListener("abort", stopWaiting);

  const acquiring = (async () =>
    engine.gate.acquire({ resource, mode, limit, ttlMs: engine.leaseMs, waitMs, signal: renewal.signal }))();
  try {
    const lease = await withDeadline(engine.environment, waitMs + engine.limits.portTimeoutMs, "The gate", acquiring);
    return new GatePass(engine, lease, renewal);
  } catch (error) {
    stopWaiting();
    acquiring.then((late) => release(engine, late)).catch(() => {});
    // Whoever held the gate may have been running this very call.
    const seen = await look(visit);
    return seen.is === "startable" && !engine.isDraining
      ? { status: "in-progress", reason: asStoreError(error, "The gate").message }
      : seen;
  } finally {
    engine.waits.delete(stopWaiting);
    signal?.removeEventListener("abort", stopWaiting);
  }
}

async function release({ environment, limits }: Engine, lease: GateLease): Promise<void> {
  try {
    await withDeadline(environment, limits.portTimeoutMs, "The gate", lease.release());
  } catch {
    // The lease expires by itself, and the tool's outcome must not depend on the gate.
  }
}
