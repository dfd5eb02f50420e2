import type { Args, ToolName } from "../settings.ts";
import type { Clock } from "../world/clock.ts";
import type { Host } from "../world/host.ts";
import type { Asking } from "./check.ts";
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
  endedAt?: number;
  end?: { is: "returned"; result: unknown } | { is: "threw" | "declined" };
}

export interface Effect {
  id: number;
  sentAt: number;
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
  approvers?: (string | { group: string })[][] | undefined;
  budget?: { name: string; amount: number; limit: number; windowMs: number } | undefined;
}

/** Someone asks the provider whether it has an effect. */
export interface Lookup {
  host: Host;
  idempotencyKey: string;
  at: number;
  /** It looked only for a transactional tool's proof, and stopped the attempts up to this one from committing. */
  fence?: number;
}

export interface Violation {
  rule: string;
  message: string;
}

/** How often each thing occurred, by group. */
export type Counts = Record<string, Record<string, number>>;

export function addCount(counts: Counts, group: string, what: string, times: number): void {
  counts[group] ??= {};
  counts[group][what] = (counts[group][what] ?? 0) + times;
}

/** What really happened, as the world outside core saw it. */
export class Ledger {
  readonly clock: Clock;
  /** By runtime id. */
  readonly hosts = new Map<string, Host>();
  /** By `tenant/runId`. */
  readonly runs = new Map<string, LoggedRun>();
  readonly askings: Asking[] = [];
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
    tenant?: string;
    actor?: string;
    overBudget?: string[];
  }[] = [];
  readonly verifications: { host: Host; proof: string; at: number }[] = [];
  readonly lookups: Lookup[] = [];
  /** Those whose tools that can be transactional are so. */
  readonly transactionalHosts = new Set<Host>();
  /** What operators have said of attempts, whether or not it was believed. */
  readonly answers: { host: Host; idempotencyKey: string; attempt: number; status: string }[] = [];
  /** The call ids that were asked for with `repeat`. */
  readonly repeats = new Set<string>();
  readonly counts: Counts = {};
  readonly lines: string[] = [];
  /** Missing unless a trace is kept, so that `trace?.(...)` does not even build its text. */
  readonly trace: ((who: string, what: string) => void) | undefined;
  /** The first is the one to look at, as the rest may follow from it. */
  readonly violations: Violation[] = [];
  /** Workers of release 1 share the store with the core under test. */
  isBesideRelease1 = false;
  /** The work is trips: budgets, quorums, edits and undo. */
  booksTrips = false;
  /** Some stream has a node that release 1 refuses. */
  hasNewKinds = false;
  /** Some host's clock is not the true one. */
  hasSkew = false;
  gateRenewedAt = 0;

  constructor(clock: Clock, isTraced: boolean) {
    this.clock = clock;
    const began = clock.now;
    if (!isTraced) return;
    this.trace = (who, what) => {
      this.lines.push(`${String(clock.now - began).padStart(8)} ms  ${who.padEnd(12)} ${what}`);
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
    this.count("tools", "invocations");
    this.trace?.(host.name, `invokes ${tool} for ${name}`);
    return invocation;
  }

  runOf(tenant: string, runId: string): LoggedRun {
    const run = this.runs.get(`${tenant}/${runId}`) ?? { calls: new Map(), isClosed: false, isTooNew: false };
    this.runs.set(`${tenant}/${runId}`, run);
    return run;
  }

  markTooNew(stream: string): void {
    this.hasNewKinds = true;
    this.trace?.("world", `release 1 cannot read ${stream} from here on`);
    const [kind, tenant = "", runId = ""] = stream.split("/");
    if (kind === "run") this.runOf(tenant, runId).isTooNew = true;
  }

  count(group: string, what: string): void {
    addCount(this.counts, group, what, 1);
  }

  violate(rule: string, message: string): void {
    this.trace?.("checker", `${rule}: ${message}`);
    this.violations.push({ rule, message });
  }

  /** Counts a known fault of release 1 apart, if `host` runs that beside the core under test. Says whether it did. */
  pardons(host: Host, fault: string): boolean {
    if (!host.isRelease1 || !this.isBesideRelease1) return false;
    this.trace?.("checker", `release 1 ${fault}`);
    this.count("release 1", fault);
    return true;
  }

  /** An error without one of these codes is a violation. Returns its code. */
  expect(error: unknown, ...codes: string[]): string {
    const code = String(Object(error).code);
    if (!codes.includes(code)) this.violate("errors", `core threw ${Object(error).stack ?? error}`);
    return code;
  }
}
