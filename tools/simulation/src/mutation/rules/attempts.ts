import { breaks, under } from "../mutation.ts";

export const ATTEMPTS = [
  breaks("all attempts share the idempotency key", [
    "call/steps/invoke.ts",
    "idempotencyKey: call.idempotencyKey,",
    "idempotencyKey: call.idempotencyKey + (fence > 1 ? fence : ''),",
  ]),
  breaks("the fence is the attempt's number", [
    "call/steps/invoke.ts",
    "contextOf(run, call, start.attempt,",
    "contextOf(run, call, 1,",
  ]),
  breaks("no effect means every attempt, not the last", [
    "state/call.ts",
    "call.attempts.some(isInDoubt)",
    "call.attempts.slice(-1).some(isInDoubt)",
  ]),
  breaks("invoke only with half the lease left", [
    "rules/start.ts",
    "view.now > (attempt.startedAt + attempt.expiresAt) / 2",
    "view.now > attempt.expiresAt",
  ]),
  breaks("invoke only with the approval unexpired", [
    "rules/start.ts",
    "if (view.now >= approvalExpiry(call)) return false;",
    "",
  ]),
  breaks("record a start that was not used", [
    "call/steps/record-end.ts",
    '{ kind: "NOT_STARTED",',
    '{ kind: "APPROVAL_EXPIRED",',
  ]),
  under(
    ["late-append", "outage"],
    breaks("record a start whose append seemed to fail", [
      "call/loop.ts",
      "disownStart(run, ticket);",
      "tickets.close(ticket);",
    ]),
  ),
  breaks("extend the lease with heartbeats", [
    "call/steps/supervision.ts",
    "renewLease(draft, this.#ticket)",
    "renewLease(draft, this.#ticket, this.#leasedUntil - draft.view.now)",
  ]),
  breaks("a quick tool writes no heartbeat", [
    "call/steps/supervision.ts",
    "leasedUntil - (leaseMs * 2) / 3 - run.now()",
    "0",
  ]),
  breaks("abort when the confirmed lease expires", [
    "call/steps/supervision.ts",
    "#watchExpiry(): void {",
    "#watchExpiry(): void { return;",
  ]),
  breaks("keep the lease of a tool that outlasts its abort", [
    "call/steps/supervision.ts",
    "writes ? MAX_OVERRUN_MS : leaseMs",
    "leaseMs",
  ]),
  under(
    ["tool-never-ends"],
    breaks("keep it for all of ten minutes", [
      "call/steps/supervision.ts",
      "MAX_OVERRUN_MS = 10 *",
      "MAX_OVERRUN_MS = 9 *",
    ]),
  ),
  under(
    ["tool-never-ends"],
    breaks("stop renewing ten minutes after an abort", [
      "call/steps/supervision.ts",
      "      this.stopRenewing();\n",
      "",
    ]),
  ),
  under(
    ["tool-never-ends"],
    breaks("stop renewing the gate after an abort", [
      "call/steps/supervision.ts",
      "if (this.#gate) this.#cancelTimers",
      "if (false) this.#cancelTimers",
    ]),
  ),
  under(
    ["tool-overruns", "outage", "freeze"],
    breaks("a runtime does not clear a tool that it runs", [
      "rules/resolution.ts",
      " && isHeldHere(attempt, view)",
      " && false",
    ]),
  ),
  under(
    ["tool-overruns", "tool-throws", "outage", "freeze"],
    breaks("settling counts from a tool's real end", [
      "call/steps/record-end.ts",
      "if (hasEnded && attempt?.status",
      "if (false && attempt?.status",
    ]),
  ),
  breaks("no retry counts from a start that is dated ahead", [
    "rules/start.ts",
    "isFarAhead(first.startedAt, now)",
    "false",
  ]),
  breaks("a start records the configured settleMs", ["runtime/runtime.ts", "options.settleMs ?? 30_000", "0"]),
  breaks("a nested call's proof does not clear its caller", [
    "call/steps/invoke.ts",
    "if (Object(thrown)[CLEARED] >= invokedAt) return false;",
    "",
  ]),
  breaks("another runtime's running write holds others back", [
    "rules/start.ts",
    "hasPendingWrite(state, view))",
    "false)",
  ]),
  breaks("a lapsed lease is not settled", [
    "state/liveness.ts",
    'leased ? "pending" : "unknown"',
    'leased ? "pending" : "settled"',
  ]),
  breaks("a lapsed lease is not running", ["state/liveness.ts", 'leased ? "pending" : "unknown"', '"pending"']),
  breaks("block on an unknown that is not yet recorded", [
    "state/liveness.ts",
    'if (!ticket || ticket.wentWrong) return "unknown";',
    'if (!ticket) return "unknown";',
  ]),
  breaks("block on an earlier attempt that is not cleared", [
    "state/liveness.ts",
    "return call.attempts\n",
    "return call.attempts.slice(-1)\n",
  ]),
  breaks("refuse an answer once a later attempt has started", [
    "rules/resolution.ts",
    "isInDoubt(attempt) ? later.some(mayHaveApplied) : later.length > 0",
    "false",
  ]),
  breaks('believe "applied" at any time', [
    "rules/resolution.ts",
    'if (answer.status === "applied") {',
    'if (answer.status === "applied" && view.now < settlesAt(attempt)) throw new OncewardError("too-early", "");\nif (answer.status === "applied") {',
  ]),
  breaks('believe "not applied" only after settleMs', ["state/call.ts", "?? 0) + attempt.settleMs", "?? 0)"]),
  breaks("count settleMs from the last lease expiry", [
    "state/evolve-call.ts",
    "{ expiresAt, renewedAt: node.at }",
    "{ renewedAt: node.at }",
  ]),
  breaks("count to when the lookup began", ["call/steps/reconcile.ts", "result, lookedUpAt }", "result }"]),
  breaks("a cleared call is unstarted again", [
    "state/call.ts",
    'status === "abandoned")) return',
    'status === "abandoned" || status === "not-applied")) return',
  ]),
  breaks("a tool can prove its attempt not applied", [
    "call/steps/invoke.ts",
    "provesNotApplied(tool, thrown, invokedAt))",
    "false)",
  ]),
  breaks("an ordinary throw proves nothing", [
    "call/steps/invoke.ts",
    'failureOf("threw", thrown)',
    'failureOf("not-applied", thrown)',
  ]),
  breaks("a tool's proof covers only its own attempt", [
    "state/evolve-call.ts",
    "return hasDoubt(failed) ? failed : { ...failed,",
    'return { ...markDoubts(failed, "not-applied"),',
  ]),
  breaks("a label is no proof", [
    "rules/start.ts",
    "return proof && { version: tool.version, keyWindowMs: proof.keyWindowMs,",
    "return { version: tool.version, keyWindowMs: proof?.keyWindowMs ?? 5000,",
  ]),
  breaks("a proof names its tool", ["rules/start.ts", "held.tool === tool.name && ", ""]),
  under(
    ["tool-throws", "deploy"],
    breaks("a proof names its version", ["rules/start.ts", " && held.toolVersion === tool.version", ""]),
  ),
  breaks("a proof covers no attempt of another version", ["rules/start.ts", " || call.version !== window.version", ""]),
  breaks("a retry ends inside the key window", ["rules/start.ts", "now + window.reachMs <=", "now <="]),
  under(
    ["tool-throws", "tool-hangs"],
    breaks("the window runs from the first start", [
      "rules/start.ts",
      "const [first] = call.attempts;",
      "const first = call.attempts.at(-1);",
    ]),
  ),
  breaks("denying or cancelling a retry leaves the doubt", [
    "state/call.ts",
    'if (hasDoubt(call)) return "started";',
    'if (hasDoubt(call) && !call.ending) return "started";',
  ]),
  under(
    ["tool-throws", "nested-decline"],
    breaks("automatic attempts stop at 3", [
      "state/call.ts",
      "MAX_AUTOMATIC_ATTEMPTS = 3",
      "MAX_AUTOMATIC_ATTEMPTS = 4",
    ]),
  ),
  breaks("a late result is recorded", [
    "rules/decide.ts",
    "attempt?.returned === false",
    'attempt?.status === "running"',
  ]),
  breaks('a result that contradicts "not applied" blocks', [
    "state/evolve-call.ts",
    'contradicts ? "disputed" : "applied"',
    '"applied"',
  ]),
];
