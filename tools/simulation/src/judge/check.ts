import type { Intent } from "../work/jobs.ts";
import type { Host } from "../world/host.ts";
import type { Invocation } from "./ledger.ts";
import type { Line, LoggedAttempt, LoggedCall, LoggedRun } from "./log.ts";

/** What a check found, if anything. */
export type Problem = [rule: string, message: string] | undefined | false;

/** A node that has just become durable. `run`, `call` and `attempt` are as the log had them before it. */
export interface Entry {
  writer: Host;
  line: Line;
  tenant: string;
  /** The stream's kind, such as "run" or "key", and the rest of its name: for a run, its id. */
  stream: { kind: string; id: string };
  run: LoggedRun | undefined;
  call: LoggedCall | undefined;
  attempt: LoggedAttempt | undefined;
}

/** One asking for a call, with the invocations that it led to. */
export interface Asking {
  host: Host;
  intent: Intent;
  invocations: Invocation[];
  at: number;
  answeredAt?: number;
}

/** What a caller was told. */
export interface Answer {
  status: string;
  toolCallId: string;
  result?: unknown;
  retryable?: boolean;
  blockedBy?: { runId: string; toolCallId: string }[];
}

interface CallName {
  tenant: string;
  runId: string;
  toolCallId: string;
}

/** What a drain says that it has left. */
interface Drainage {
  drained: boolean;
  running: (CallName & { attempt: number })[];
  unrecorded: (CallName & { attempt: number })[];
}

/** Rules on one subject, made anew for each seed. It implements the moments at which it has something to judge. */
export interface Check {
  node?(entry: Entry): Problem;
  invocation?(invocation: Invocation): Problem;
  toolEnd?(invocation: Invocation): Problem;
  outcome?(asking: Asking, answer: Answer): Problem;
  drainage?(host: Host, left: Drainage): Problem;
  /** Read while no fault strikes and no other worker is busy. */
  pendingList?(items: (CallName & { kind: string })[], askedAt: number): Problem;
  /** The faults have stopped for long enough that every worker has done what it could. */
  lull?(): Problem;
  /** The seed is over. */
  end?(): Problem;
}
