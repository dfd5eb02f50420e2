import { breaks } from "../mutation.ts";

export const ATTEMPTS = [
  breaks("all attempts share the idempotency key", [
    "execution/action.ts",
    "idempotencyKey: call.idempotencyKey,",
    "idempotencyKey: call.idempotencyKey + (fence > 1 ? fence : ''),",
  ]),
  breaks("the fence is the attempt's number", [
    "execution/attempt.ts",
    "contextOf(run, call, attempt,",
    "contextOf(run, call, 1,",
  ]),
  breaks("no effect means every attempt, not the last", [
    "trajectory/call.ts",
    "call.attempts.some(isInDoubt)",
    "call.attempts.slice(-1).some(isInDoubt)",
  ]),
  breaks("invoke only with half the lease left", [
    "trajectory/standing.ts",
    "view.now > (attempt.startedAt + attempt.expiresAt) / 2",
    "view.now > attempt.expiresAt",
  ]),
  breaks("invoke only with the approval unexpired", [
    "trajectory/standing.ts",
    "if (view.now >= approvalExpiry(call)) return false;",
    "",
  ]),
  breaks("record a start that was not used", [
    "execution/record-failure.ts",
    '{ kind: "NOT_STARTED", call: started.action.call.id, attempt: started.attempt }',
    '{ kind: "APPROVAL_EXPIRED", call: started.action.call.id }',
  ]),
  breaks("record a start whose append seemed to fail", ["execution/start.ts", "wasDrafted = true;", ""]),
  breaks("extend the lease with heartbeats", [
    "execution/heartbeat.ts",
    "renewLease(draft, started, leaseMs)",
    "renewLease(draft, started, expiresAt - draft.view.now)",
  ]),
  breaks("a quick tool writes no heartbeat", [
    "execution/heartbeat.ts",
    "expiresAt - (leaseMs * 2) / 3 - run.now()",
    "0",
  ]),
  breaks("abort when the confirmed lease expires", [
    "execution/heartbeat.ts",
    "function watchExpiry() {",
    "function watchExpiry() { return;",
  ]),
  breaks("keep the lease of a tool that outlasts its abort", [
    "execution/supervision.ts",
    "isWrite(tool.effect) ? MAX_OVERRUN_MS : leaseMs",
    "leaseMs",
  ]),
  breaks("keep it for all of ten minutes", [
    "execution/supervision.ts",
    "MAX_OVERRUN_MS = 10 *",
    "MAX_OVERRUN_MS = 9 *",
  ]),
  breaks("stop renewing ten minutes after an abort", ["execution/supervision.ts", "    stopLease();\n", ""]),
  breaks("stop renewing the gate after an abort", [
    "execution/supervision.ts",
    "if (gate) cancelTimers",
    "if (false) cancelTimers",
  ]),
  breaks("a runtime does not clear a tool that it runs", [
    "trajectory/decide-resolution.ts",
    " && isHeldHere(attempt, view)",
    " && false",
  ]),
  breaks("settling counts from a tool's real end", [
    "execution/record-failure.ts",
    "if (isLast && attempt?.status",
    "if (false && attempt?.status",
  ]),
  breaks("a start records the configured settleMs", ["runtime/runtime.ts", "options.settleMs ?? 30_000", "0"]),
  breaks("a nested call's proof does not clear its caller", [
    "execution/attempt.ts",
    "if (Object(thrown)[CLEARED] >= invokedAt) return false;",
    "",
  ]),
  breaks("another runtime's running write holds others back", [
    "trajectory/standing.ts",
    "hasPendingWrite(state, view))",
    "false)",
  ]),
  breaks("a lapsed lease is not settled", [
    "trajectory/liveness.ts",
    'leased ? "pending" : "unknown"',
    'leased ? "pending" : "settled"',
  ]),
  breaks("a lapsed lease is not running", ["trajectory/liveness.ts", 'leased ? "pending" : "unknown"', '"pending"']),
  breaks("block on an unknown that is not yet recorded", [
    "trajectory/liveness.ts",
    'if (!ticket || ticket.wentWrong) return "unknown";',
    'if (!ticket) return "unknown";',
  ]),
  breaks("block on an earlier attempt that is not cleared", [
    "trajectory/liveness.ts",
    "return call.attempts\n",
    "return call.attempts.slice(-1)\n",
  ]),
  breaks("refuse an answer once a later attempt has started", [
    "trajectory/decide-resolution.ts",
    "isInDoubt(attempt) ? later.some(mayHaveApplied) : later.length > 0",
    "false",
  ]),
  breaks('believe "applied" at any time', [
    "trajectory/decide-resolution.ts",
    'if (answer.status === "applied") {',
    'if (answer.status === "applied" && view.now < settlesAt(attempt)) throw new OncewardError("too-early", "");\nif (answer.status === "applied") {',
  ]),
  breaks('believe "not applied" only after settleMs', [
    "trajectory/decide-resolution.ts",
    "?? 0) + attempt.settleMs",
    "?? 0)",
  ]),
  breaks("count settleMs from the last lease expiry", [
    "trajectory/evolve-call.ts",
    "{ expiresAt, renewedAt: node.at }",
    "{ renewedAt: node.at }",
  ]),
  breaks("count to when the lookup began", ["recovery/reconcile.ts", "result, lookedUpAt }", "result }"]),
  breaks("a cleared call is unstarted again", [
    "trajectory/call.ts",
    'status === "abandoned")) return',
    'status === "abandoned" || status === "not-applied")) return',
  ]),
  breaks("a tool can prove its attempt not applied", [
    "execution/attempt.ts",
    "provesNotApplied(tool, thrown, invokedAt))",
    "false)",
  ]),
  breaks("an ordinary throw proves nothing", [
    "execution/attempt.ts",
    'failureOf("threw", thrown)',
    'failureOf("not-applied", thrown)',
  ]),
  breaks("a tool's proof covers only its own attempt", [
    "trajectory/evolve-call.ts",
    "return hasDoubt(failed) ? failed : { ...failed,",
    'return { ...markDoubts(failed, "not-applied"),',
  ]),
  breaks("a label is no proof", [
    "execution/visit.ts",
    "return proof && { version: tool.version, keyWindowMs: proof.keyWindowMs,",
    "return { version: tool.version, keyWindowMs: proof?.keyWindowMs ?? 5000,",
  ]),
  breaks("a proof names its tool", ["execution/visit.ts", "held.tool === tool.name && ", ""]),
  breaks("a proof names its version", ["execution/visit.ts", " && held.toolVersion === tool.version", ""]),
  breaks("a proof covers no attempt of another version", [
    "trajectory/standing.ts",
    " || call.version !== permit.version",
    "",
  ]),
  breaks("a retry ends inside the key window", ["trajectory/standing.ts", "now + permit.reachMs <=", "now <="]),
  breaks("the window runs from the first start", [
    "trajectory/standing.ts",
    "const [first] = call.attempts;",
    "const first = call.attempts.at(-1);",
  ]),
  breaks("denying or cancelling a retry leaves the doubt", [
    "trajectory/call.ts",
    'if (hasDoubt(call)) return "started";',
    'if (hasDoubt(call) && !call.ending) return "started";',
  ]),
  breaks("automatic attempts stop at 3", [
    "trajectory/call.ts",
    "MAX_AUTOMATIC_ATTEMPTS = 3",
    "MAX_AUTOMATIC_ATTEMPTS = 4",
  ]),
  breaks("a late result is recorded", [
    "trajectory/decide.ts",
    "attempt?.returned === false",
    'attempt?.status === "running"',
  ]),
  breaks('a result that contradicts "not applied" blocks', [
    "trajectory/evolve-call.ts",
    'contradicts ? "disputed" : "applied"',
    '"applied"',
  ]),
];
