import {
  type AttemptRef,
  type CallDetails,
  inspect,
  inspectCall,
  isOncewardError,
  openTrajectory,
  pruneRuns,
  type Runtime,
  type Trajectory,
} from "@onceward/core";
import { type GuardLimits, isReadClass } from "../config/settings.ts";
import { type Ledger, type OwedCall, runIdOf } from "./ledger.ts";

const SWEEP_EVERY_MS = 60 * 60 * 1000;

/** A server's runs, as one log. Core keeps a block within its run; this carries it over to the others. */
export class ServerLog {
  readonly ledger: Ledger;
  readonly runtime: Runtime;
  readonly tenant: string;
  readonly #limits: GuardLimits;
  /** Owed calls that can never block again, so need no further look. */
  #harmless = new Set<string>();
  #sweptAt = 0;
  #upkeep: Promise<unknown> = Promise.resolve();

  constructor(runtime: Runtime, tenant: string, ledger: Ledger, limits: GuardLimits) {
    this.runtime = runtime;
    this.tenant = tenant;
    this.ledger = ledger;
    this.#limits = limits;
  }

  trajectoryOf({ run }: OwedCall): Trajectory {
    return openTrajectory(this.runtime, runIdOf(run), { tenant: this.tenant });
  }

  /** Undefined for a call that was never sealed, or whose run was pruned. */
  async detailsOf(owed: OwedCall): Promise<CallDetails | undefined> {
    try {
      return await inspectCall(this.trajectoryOf(owed), owed.call);
    } catch (error) {
      if (isOncewardError(error, "unknown-call") || isOncewardError(error, "run-closed")) return undefined;
      throw error;
    }
  }

  /** Whether asking for the same again is a new call, and no longer a retry of this one. */
  async isStale(owed: OwedCall, details: CallDetails | undefined): Promise<boolean> {
    if (details) {
      const { status, effect } = details;
      if (["running", "awaiting-approval", "approved"].includes(status) || doubtsOf(details).length > 0) return false;
      if (status === "failed" || (status === "succeeded" && isReadClass(effect))) return true;
    }
    const isOld = (at: number) => Date.now() - at >= this.#limits.replayForMs;
    if (!isOld(lastActiveAt(owed, details))) return false;
    // An operator may have answered for it only just now, and a receipt does not say when.
    return !details?.error || isOld((await inspect(this.trajectoryOf(owed))).updatedAt ?? 0);
  }

  /** What the other runs hold against a write's start: unknown outcomes, and writes that another process is running. */
  async obstaclesTo(own: OwedCall, runningHere: ReadonlySet<string>) {
    const all = await this.ledger.owed();
    this.#harmless = new Set(all.flatMap(({ call }) => (this.#harmless.has(call) ? call : [])));
    const blockedBy: AttemptRef[] = [];
    let isBusy = false;
    for (const owed of all) {
      if (owed.run === own.run || this.#harmless.has(owed.call)) continue;
      const details = await this.detailsOf(owed);
      if (!details || isReadClass(details.effect)) continue;
      const doubts = doubtsOf(details);
      blockedBy.push(...doubts.map((attempt) => ({ runId: runIdOf(owed.run), toolCallId: owed.call, attempt })));
      isBusy ||= details.status === "running" && !runningHere.has(owed.call);
      if (details.status === "succeeded" && doubts.length === 0) this.#harmless.add(owed.call);
    }
    return { blockedBy, isBusy };
  }

  /** In the background, forgets stale calls now and then, and prunes old runs after a roll-over. Both can wait. */
  tidy(rolled: boolean): void {
    const { replayForMs, keepMs } = this.#limits;
    const later = (work: () => Promise<unknown>) => {
      this.#upkeep = this.#upkeep.then(work).catch(() => {});
    };
    if (Date.now() - this.#sweptAt >= Math.min(SWEEP_EVERY_MS, replayForMs)) {
      this.#sweptAt = Date.now();
      later(() => this.#sweep());
    }
    if (rolled && keepMs < Infinity) later(() => pruneRuns(this.runtime, { tenant: this.tenant, olderThanMs: keepMs }));
  }

  async flush(): Promise<void> {
    await this.#upkeep;
    await this.ledger.flush();
  }

  async #sweep(): Promise<void> {
    for (const owed of await this.ledger.owed()) {
      if (Date.now() - owed.at < this.#limits.replayForMs) continue;
      if (await this.isStale(owed, await this.detailsOf(owed))) await this.ledger.forget(owed);
    }
  }
}

/** The attempts of a write that block its run. */
export function doubtsOf({ effect, attempts }: CallDetails): number[] {
  if (isReadClass(effect)) return [];
  return attempts.filter(({ status }) => status === "unknown" || status === "disputed").map(({ attempt }) => attempt);
}

export function lastActiveAt(owed: OwedCall, details: CallDetails | undefined): number {
  return Math.max(owed.at, details?.attempts.at(-1)?.endedAt ?? 0);
}
