import type { Args, ToolName } from "../settings.ts";
import type { Clock } from "../world/clock.ts";
import type { Host } from "../world/host.ts";
import type { LoggedRun } from "./log.ts";

/** What a tool is told. The checker takes nothing from core, not even a type. */
export interface Context {
  tenant: string;
  runId: string;
  toolCallId: string;
  idempotencyKey: string;
  fence: number;
  signal: AbortSignal;
}

/** Times are true ones, unless their name says otherwise. */
export interface Invocation {
  name: string;
  host: Host;
  tool: ToolName;
  args: Args;
  context: Context;
  at: number;
  abortedAt?: number;
  end?: { is: "returned"; result: unknown } | { is: "threw" | "declined" };
}

export interface Effect {
  id: number;
  at: number;
  invocation: Invocation;
}

export interface Ruling {
  host: Host;
  at: number;
  decision: string;
  tenant: string;
  runId: string;
  toolCallId: string;
  actionDigest: string;
  toolVersion: string;
  args: Args;
}

/** What a check found, if anything. */
export type Problem = [rule: string, message: string] | undefined | false;

export interface Violation {
  rule: string;
  message: string;
}

/** What really happened, as the world outside core saw it. */
export class Ledger {
  readonly clock: Clock;
  /** By runtime id. */
  readonly hosts = new Map<string, Host>();
  /** By `tenant/runId`. */
  readonly runs = new Map<string, LoggedRun>();
  readonly invocations: Invocation[] = [];
  readonly effects: Effect[] = [];
  /** By evaluation id. */
  readonly rulings = new Map<string, Ruling>();
  readonly approvals: {
    runId: string;
    toolCallId: string;
    actionDigest: string;
    expiresAt: number;
    proof: string;
    args: Args;
  }[] = [];
  readonly verifications: { host: Host; proof: string; at: number }[] = [];
  readonly lookups: { idempotencyKey: string; hostTime: number }[] = [];
  /** The call ids that were asked for with `repeat`. */
  readonly repeats = new Set<string>();
  /** When each call last claimed a key, by the claimant's clock. */
  readonly claimedAt = new Map<string, number>();
  readonly counts = new Map<string, number>();
  readonly lines: string[] = [];
  /** Missing unless a trace is kept, so that `trace?.(...)` does not even build its text. */
  readonly trace: ((who: string, what: string) => void) | undefined;
  violation: Violation | undefined;

  constructor(clock: Clock, isTraced: boolean) {
    this.clock = clock;
    const began = clock.now;
    if (!isTraced) return;
    this.trace = (who, what) => {
      if (!this.violation) this.lines.push(`${String(clock.now - began).padStart(8)} ms  ${who.padEnd(12)} ${what}`);
    };
  }

  invoked(host: Host, tool: ToolName, args: Args, context: Context): Invocation {
    const name = `${context.runId}/${context.toolCallId}#${context.fence}`;
    const invocation: Invocation = { name, host, tool, args: { ...args }, context, at: this.clock.now };
    context.signal.addEventListener("abort", () => {
      invocation.abortedAt = this.clock.now;
      this.trace?.(host.name, `aborts ${name}: ${context.signal.reason.message}`);
    });
    this.invocations.push(invocation);
    this.count("invocations");
    this.trace?.(host.name, `invokes ${tool} for ${name}`);
    return invocation;
  }

  count(what: string): void {
    this.counts.set(what, (this.counts.get(what) ?? 0) + 1);
  }

  /** Only the first is kept, as the rest may follow from it. */
  violate(rule: string, message: string): void {
    this.trace?.("checker", `${rule}: ${message}`);
    this.violation ??= { rule, message };
  }

  /** An error without one of these codes is a violation. Returns its code. */
  expect(error: unknown, ...codes: string[]): string {
    const code = String(Object(error).code);
    if (!codes.includes(code)) this.violate("errors", `core threw ${Object(error).stack ?? error}`);
    return code;
  }
}
