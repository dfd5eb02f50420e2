import { asStoreError } from "../../errors/onceward-error.ts";
import type { GateLease } from "../../ports/gate.ts";
import type { Tool } from "../../ports/tool.ts";
import type { CallRequest, Evidence, Learned } from "../../rules/call-request.ts";
import { resourceOf } from "../../rules/key.ts";
import { SIGNAL } from "../../runtime/option-checks.ts";
import type { Run } from "../../runtime/run.ts";
import { withDeadline } from "../../time/deadline.ts";

export async function enterGate(
  run: Run,
  { tool, signal }: CallRequest,
  { waitUntil }: Evidence,
  input: string,
): Promise<Learned> {
  const { gate, environment, limits, leaseMs, waits } = run.engine;
  const resource = resourceOf(tool, run.tenant, input) as string;
  const { mode, limit } = tool.concurrency as NonNullable<Tool["concurrency"]>;
  const waitMs = Math.max(0, waitUntil - run.now());
  // The gate's signal ends the wait or, once the lease is held, its renewal.
  const interest = new AbortController();
  const stop = () => interest.abort();

  async function release(lease: GateLease): Promise<void> {
    try {
      await withDeadline(environment, limits.portTimeoutMs, "The gate", lease.release());
    } catch {
      // The lease expires by itself, and the tool's outcome must not depend on the gate.
    }
  }

  waits.add(stop);
  signal?.addEventListener("abort", stop);
  const acquiring = (async () =>
    gate.acquire({ resource, mode, limit, ttlMs: leaseMs, waitMs, signal: interest.signal }))();
  try {
    const lease = await withDeadline(environment, waitMs + limits.portTimeoutMs, "The gate", acquiring);
    if (!SIGNAL.accepts(lease?.signal)) throw new Error("it gave a lease with no signal");
    return { gate: { lost: lease.signal, stopRenewing: stop, release: () => release(lease) }, mustAskAgain: true };
  } catch (error) {
    stop();
    acquiring.then(release, () => {});
    return { gateFailure: asStoreError(error, "The gate").message };
  } finally {
    waits.delete(stop);
    signal?.removeEventListener("abort", stop);
  }
}
