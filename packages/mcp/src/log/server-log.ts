import {
  type AttemptRef,
  type CallDetails,
  inspect,
  inspectCall,
  isOncewardError,
  openTrajectory,
  type Runtime,
  type Trajectory,
} from "@onceward/core";
import { type Environment, environmentOf, inspectWrites, isWrite } from "@onceward/core/adapter";
import type { GuardLimits } from "../config/settings.ts";
import { type Host, isSeparate } from "./hosts.ts";
import { Ledger } from "./ledger.ts";
import { type OwedCall, runIdOf, WAITING } from "./ledger-state.ts";
import { WaitingList } from "./waiting-list.ts";

/** A server's runs, as one log. Core keeps a block within its run; this asks it about the others too. */
export class ServerLog {
  readonly runtime: Runtime;
  readonly environment: Environment;
  readonly tenant: string;
  readonly limits: GuardLimits;
  readonly ledger: Ledger;
  readonly waitingList: WaitingList;
  /** Owed calls that have succeeded, and so are no reason to look at their runs. */
  succeeded: ReadonlySet<string> = new Set();

  constructor(runtime: Runtime, name: string, limits: GuardLimits) {
    this.runtime = runtime;
    this.environment = environmentOf(runtime);
    this.tenant = `mcp:${name}`;
    this.limits = limits;
    this.ledger = new Ledger(runtime, name, limits);
    this.waitingList = new WaitingList(runtime, name);
  }

  trajectoryOf({ run }: { run: number }): Trajectory {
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

  /** Whether the call blocks its run. */
  async isInDoubt(owed: OwedCall): Promise<boolean> {
    const { blockedBy } = await inspectWrites(this.trajectoryOf(owed));
    return blockedBy.some(({ toolCallId }) => toolCallId === owed.call);
  }

  /** Whether asking for the same again is a new call, and no longer a retry of this one. */
  async isStale(owed: OwedCall, details: CallDetails | undefined): Promise<boolean> {
    if (details) {
      const { status, effect } = details;
      if (["running", "unknown", "awaiting-approval", "approved"].includes(status)) return false;
      if (await this.isInDoubt(owed)) return false;
      // Whoever ran a call that is still listed as waiting took it from another copy of that entry.
      if (status === "failed" || (status === "succeeded" && (!isWrite(effect) || owed.holder === WAITING))) return true;
    }
    if (!this.isOld(lastActiveAt(owed, details))) return false;
    // An operator may have answered for it only just now, and a receipt does not say when.
    return !details?.error || this.isOld((await inspect(this.trajectoryOf(owed))).updatedAt ?? 0);
  }

  isOld(at: number): boolean {
    return this.environment.now() - at >= this.limits.replayForMs;
  }

  /**
   * What holds a write back: an unknown outcome in any run, or a running write of a host that this one may be the
   * restart of. Each write is listed before it is sealed, so only the runs of listed calls need a look.
   */
  async obstaclesTo(own: OwedCall, host: Host): Promise<{ blockedBy: AttemptRef[]; isBusy: boolean }> {
    const state = await this.ledger.read();
    const others = state.owed.filter(
      ({ call, holder }) => call !== own.call && holder !== WAITING && !this.succeeded.has(call),
    );
    const ahead = others.filter(
      ({ holder }) => !this.ledger.hosts.includes(holder) && !isSeparate(state, holder, host),
    );
    const runs = new Set([...ahead, ...others.filter(({ run }) => run !== own.run)].map(({ run }) => run));
    const writes = await Promise.all(
      [...runs].map(async (run) => ({ run, ...(await inspectWrites(this.trajectoryOf({ run }))) })),
    );
    const running = new Set(writes.flatMap((each) => each.running));
    return {
      blockedBy: writes.flatMap(({ run, blockedBy }) => (run === own.run ? [] : blockedBy)),
      isBusy: ahead.some(({ call }) => running.has(call)),
    };
  }
}

export function lastActiveAt(owed: OwedCall, details: CallDetails | undefined): number {
  return Math.max(owed.at, details?.attempts.at(-1)?.endedAt ?? 0);
}
