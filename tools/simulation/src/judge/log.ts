import { type ToolName, writes } from "../settings.ts";
import type { Host } from "../world/host.ts";
import type { Context, Invocation, Ledger, Lookup } from "./ledger.ts";

/** A line of the journal, with the fields that docs/storage-format.md gives. Each kind has some of them. */
export interface Line {
  kind: string;
  at: number;
  call: string;
  of: string;
  tool: ToolName;
  seal: string;
  version: string;
  idempotencyKey: string;
  principal: string;
  evaluation: string;
  decision: string;
  attempt?: number;
  runtime: string;
  expiresAt: number;
  settleMs: number;
  status: string;
  actor: string;
  lookedUpAt: number;
  final?: true;
  holderRun: string;
  holderCall: string;
  request: string;
  calls?: string[];
}

export interface LoggedAttempt {
  number: number;
  state: "running" | "unknown" | "disputed" | "applied" | "not-started" | "declined" | "written-off" | "abandoned";
  run: LoggedRun;
  host: Host;
  /** By the owner's clock, like `expiresAt`. */
  startedAt: number;
  expiresAt: number;
  /** When its owner recorded it as unknown, by the same clock. */
  unknownAt?: number;
  /** The true time at which the start became durable. */
  landedAt: number;
  /** The start was durable before its lease ended. */
  landedInTime: boolean;
  evaluation: string | undefined;
  hasResult: boolean;
  /** It was found not applied at some time, whatever came later. */
  wasWrittenOff: boolean;
  invocation?: Invocation;
}

export interface LoggedCall {
  id: string;
  tool: ToolName;
  seal: string;
  version: string;
  principal: string;
  idempotencyKey: string;
  evaluation?: string;
  /** The true time at which its seal became durable. */
  sealedAt: number;
  isEnded: boolean;
  /** The true time at which the log first said so. */
  succeededAt?: number;
  /** Likewise, of this call or of the one that holds its key. */
  abandonedAt?: number;
  /** For an undo: the call that it takes back. */
  undoes?: LoggedCall | undefined;
  attempts: LoggedAttempt[];
}

/** The checker's own reading of a run. Duplicates are in `calls` too, under their own ids. */
export interface LoggedRun {
  calls: Map<string, LoggedCall>;
  isClosed: boolean;
  /** It has a node that release 1 refuses. */
  isTooNew: boolean;
}

export const isInDoubt = ({ state }: LoggedAttempt) =>
  state === "running" || state === "unknown" || state === "disputed";

export function callOf(
  ledger: Ledger,
  { tenant, runId, toolCallId }: Pick<Context, "tenant" | "runId" | "toolCallId">,
) {
  return ledger.runs.get(`${tenant}/${runId}`)?.calls.get(toolCallId);
}

export const attemptOf = (ledger: Ledger, { context }: Invocation) =>
  callOf(ledger, context)?.attempts[context.fence - 1];

/** The lookup that a resolution names: one that its writer began at that time, by its own clock. */
export function lookupBehind(ledger: Ledger, writer: Host, call: LoggedCall, line: Line): Lookup | undefined {
  const candidates = ledger.lookups.filter(
    ({ host, idempotencyKey, at }) =>
      host === writer && idempotencyKey === call.idempotencyKey && at + host.skewMs === line.lookedUpAt,
  );
  return candidates.findLast(({ fence }) => (fence !== undefined) === Boolean(line.final)) ?? candidates[0];
}

export function follow(ledger: Ledger, run: LoggedRun, line: Line): void {
  if (line.kind === "CLOSED") run.isClosed = true;
  if (line.kind === "DECISION_SEAL") {
    const { call: id, tool, seal, version, principal, idempotencyKey } = line;
    run.calls.set(id, {
      id,
      tool,
      seal,
      version,
      principal,
      idempotencyKey,
      sealedAt: ledger.clock.now,
      isEnded: false,
      attempts: [],
    });
  }
  const call = run.calls.get(line.kind === "DUPLICATE" ? line.of : line.call);
  if (!call) return;
  if (line.kind === "DUPLICATE") run.calls.set(line.call, call);
  if (line.kind === "UNDO") call.undoes = run.calls.get(line.of);
  if (line.kind === "REVISION") call.version = line.version;
  if (line.kind === "POLICY_DECISION" && line.decision !== "unreachable") call.evaluation = line.evaluation;
  if (line.kind === "KEY_REPLAY") call.succeededAt ??= ledger.clock.now;
  if (line.kind === "KEY_ABANDONED") call.abandonedAt ??= ledger.clock.now;
  if (
    line.decision === "deny" ||
    ["CANCELLATION", "APPROVAL_EXPIRED", "KEY_CONFLICT", "KEY_ABANDONED", "EDIT_REFUSED"].includes(line.kind)
  )
    call.isEnded = true;
  if (line.kind === "START") {
    const host = ledger.hosts.get(line.runtime) as Host;
    const { at: startedAt, expiresAt } = line;
    const facts = {
      run,
      host,
      startedAt,
      expiresAt,
      landedAt: ledger.clock.now,
      landedInTime: host.now() < expiresAt,
      evaluation: call.evaluation,
    };
    call.attempts.push({
      number: call.attempts.length + 1,
      state: "running",
      ...facts,
      hasResult: false,
      wasWrittenOff: false,
    });
    call.evaluation = undefined;
  }
  const attempt = line.attempt ? call.attempts[line.attempt - 1] : undefined;
  if (attempt) followAttempt(ledger, call, attempt, line);
}

function followAttempt(ledger: Ledger, call: LoggedCall, attempt: LoggedAttempt, line: Line): void {
  const isResult = line.kind === "RESULT" || line.kind === "OBSERVATION";
  const answer = isResult ? "applied" : line.status;
  attempt.hasResult ||= isResult;
  if (line.kind === "HEARTBEAT") attempt.expiresAt = Math.max(attempt.expiresAt, line.expiresAt);
  if (line.kind === "UNKNOWN") Object.assign(attempt, { state: "unknown", unknownAt: line.at });
  if (line.kind === "NOT_STARTED") attempt.state = "not-started";
  if (line.kind === "FAILURE") {
    // A transactional call gives up on an attempt that was written off, which a late result still disputes.
    if (attempt.state !== "written-off") attempt.state = "declined";
    call.isEnded ||= writes(call.tool) && !call.attempts.some(isInDoubt);
  }
  if (answer === "not-applied") Object.assign(attempt, { state: "written-off", wasWrittenOff: true });
  if (answer === "applied") call.succeededAt ??= ledger.clock.now;
  if (answer === "abandoned") call.abandonedAt ??= ledger.clock.now;
  if (answer !== "applied" && answer !== "abandoned") return;

  // Attempts that are in doubt together share an idempotency key, and so an answer.
  const isOpen = ({ state }: LoggedAttempt) => state === "running" || state === "unknown";
  if (isOpen(attempt)) {
    for (const each of call.attempts.filter(isOpen)) each.state = answer;
    return;
  }
  attempt.state = isResult && attempt.state === "written-off" ? "disputed" : answer;
  // It started under a proof that it repeats the earlier ones, so its effect is theirs too.
  if (answer === "applied")
    for (const each of call.attempts.slice(0, attempt.number).filter(isOpen)) each.state = answer;
}
