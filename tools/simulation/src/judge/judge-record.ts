import { KEY_WINDOW_MS, LEASE_MS, TIMEOUT_MS, writes } from "../settings.ts";
import type { Host } from "../world/host.ts";
import type { Ledger, Problem } from "./ledger.ts";
import { callOf, follow, isInDoubt, type Line, type LoggedAttempt, type LoggedCall, type LoggedRun } from "./log.ts";

/** Checks each node of a record that has just become durable against the ledger and the log before it. */
export function judgeRecord(ledger: Ledger, writer: Host, stream: string, record: string): void {
  const [kind, tenant = "", runId = ""] = stream.split("/");
  if (kind === "payload") return;
  const run = ledger.runs.get(`${tenant}/${runId}`) ?? { calls: new Map(), isClosed: false };
  if (kind === "run") ledger.runs.set(`${tenant}/${runId}`, run);

  for (const text of record.split("\n")) {
    if (!text.startsWith('{"prev"')) continue;
    const line: Line = JSON.parse(text);
    ledger.count(`node: ${line.kind}`);
    ledger.trace?.(writer.name, `${stream.slice(0, 16)}: ${describe(line)}`);
    if (line.kind === "KEY_CLAIM") ledger.claimedAt.set(`${tenant}/${line.holderRun}/${line.holderCall}`, line.at);
    if (kind !== "run") continue;

    const call = run.calls.get(line.call);
    const problem = call && problemWith(ledger, run, call, line, tenant, runId);
    if (problem) ledger.violate(problem[0], `${runId}/${line.call} ${problem[1]}`);
    if (
      line.kind === "CLOSED" &&
      [...run.calls.values()].some((each) => writes(each.tool) && each.attempts.some(isInDoubt))
    ) {
      ledger.violate("G3", `${runId} was closed with a write in doubt`);
    }
    follow(ledger, run, line);
  }
}

function problemWith(
  ledger: Ledger,
  run: LoggedRun,
  call: LoggedCall,
  line: Line,
  tenant: string,
  runId: string,
): Problem {
  if (line.kind === "START") return problemWithStart(ledger, run, call, line);
  if (line.kind === "CANCELLATION" && line.actor === "onceward") {
    return (
      !(line.at - (ledger.claimedAt.get(`${tenant}/${runId}/${call.id}`) ?? Infinity) > LEASE_MS) && [
        "key",
        "lost a claim that was younger than a lease",
      ]
    );
  }
  if (line.kind === "KEY_REPLAY" || line.kind === "KEY_CONFLICT" || line.kind === "KEY_ABANDONED") {
    const holder = callOf(ledger, { tenant, runId: line.holderRun, toolCallId: line.holderCall });
    if (holder?.tool !== call.tool) return ["key", "deferred to a call of another tool or tenant"];
    const decision = ledger.rulings.get(call.evaluation ?? "")?.decision ?? "deny";
    return decision === "deny" && ["G5", "got its key's outcome without its own policy's leave"];
  }

  const attempt = call.attempts[(line.attempt ?? 0) - 1];
  if (!attempt || !writes(call.tool)) return undefined;
  const { invocation, host } = attempt;
  switch (line.kind) {
    case "NOT_STARTED":
      return invocation && ["G2", "is recorded as not started, but its tool was invoked"];
    case "FAILURE":
      return invocation?.end?.is !== "declined" && ["G2", "is recorded as not applied, which its tool never said"];
    case "UNKNOWN":
      return (
        invocation?.end?.is === "declined" &&
        !invocation.abortedAt && ["attempts", "is unknown, though its tool proved it not applied"]
      );
    case "HEARTBEAT":
      if (line.at - attempt.startedAt < LEASE_MS / 4)
        return ["attempts", "has a heartbeat that a quick tool would not need"];
      return (
        host.thawsAt < attempt.startedAt - host.skewMs &&
        line.at - host.skewMs > (invocation?.abortedAt ?? Infinity) + LEASE_MS &&
        !invocation?.end && ["attempts", "was renewed more than a lease after its abort"]
      );
    case "RESOLUTION":
      return problemWithResolution(ledger, call, attempt, line);
    default:
      return undefined;
  }
}

function problemWithStart(ledger: Ledger, run: LoggedRun, call: LoggedCall, line: Line): Problem {
  if (call.isEnded) return ["G5", "started after it was denied or cancelled"];
  if (!writes(call.tool)) return undefined;
  if (call.succeededAt !== undefined) return ["G7", "started after it had succeeded"];
  if (call.attempts.some(({ state }) => state === "abandoned")) return ["G2", "started after it was abandoned"];
  const host = ledger.hosts.get(line.runtime) as Host;

  for (const other of run.calls.values()) {
    if (other === call || !writes(other.tool)) continue;
    const isOwnAndLive = (attempt: LoggedAttempt) =>
      attempt.state === "running" && attempt.host === host && line.at < attempt.expiresAt;
    const doubt = other.attempts.find((attempt) => isInDoubt(attempt) && !isOwnAndLive(attempt));
    if (doubt) return ["G3", `started while ${other.id}#${doubt.number} was ${doubt.state}`];
  }

  const [first] = call.attempts;
  if (!first || !call.attempts.some(isInDoubt)) return undefined;
  ledger.count("retries under a proof");
  if (call.tool !== "upsert" || host.provedVersion !== call.version) return ["G2", "started again with no proof"];
  if (line.at + TIMEOUT_MS + LEASE_MS + line.settleMs > first.startedAt + KEY_WINDOW_MS)
    return ["G2", "was retried too late for its proof's window"];
  return (
    call.attempts.filter(({ state }) => state !== "not-started").length >= 3 && [
      "attempts",
      "had a fourth automatic attempt",
    ]
  );
}

function problemWithResolution(ledger: Ledger, call: LoggedCall, attempt: LoggedAttempt, line: Line): Problem {
  const later = call.attempts
    .slice(attempt.number)
    .filter(({ state }) => !["declined", "not-started", "written-off"].includes(state));
  if (later.length > 0 && attempt.state !== "disputed")
    return ["attempts", `was resolved for attempt ${attempt.number} after a later one had started`];
  if (line.status !== "not-applied") return undefined;
  const settlesAt = attempt.expiresAt + attempt.settleMs;
  const wasLookedUp = ledger.lookups.some(
    ({ idempotencyKey, hostTime }) => idempotencyKey === call.idempotencyKey && hostTime === line.lookedUpAt,
  );
  return (
    (!wasLookedUp || line.lookedUpAt < settlesAt) && ["G2", "was cleared by a lookup that began before it had settled"]
  );
}

function describe({ kind, call, holderCall, attempt, of, decision, status, actor }: Line): string {
  return [kind, `${call ?? holderCall ?? ""}${attempt ? `#${attempt}` : ""}`, of, decision, status, actor]
    .filter(Boolean)
    .join(" ");
}
