/** One rule of core, and an edit of its source that breaks it. `from` must occur exactly once in `file`. */
export interface Mutation {
  rule: string;
  edits: [file: string, from: string, to: string][];
}

const breaks = (rule: string, ...edits: Mutation["edits"]): Mutation => ({ rule, edits });

const ATTEMPTS = [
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
  breaks("stop renewing one lease after an abort", ["execution/supervision.ts", "    stopLease();\n", ""]),
  breaks("stop renewing the gate too", ["execution/supervision.ts", "gate?.stopRenewing();", ""]),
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
    'if (ticket === undefined) return "unknown";',
    "",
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
    "provesNotApplied(tool, thrown))",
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

const BUSINESS_KEY = [
  breaks("a key is claimed", [
    "execution/business-key.ts",
    "if (call.key === undefined) return undefined;",
    "return undefined;",
  ]),
  breaks(
    "a key belongs to its tenant",
    ["execution/action.ts", "[run.tenant, tool.name,", "[tool.name,"],
    ["journal/stream-name.ts", 'scopedName("key", tenant,', 'scopedName("key", "all",'],
  ),
  breaks("a key belongs to its tool", ["execution/action.ts", "[run.tenant, tool.name,", "[run.tenant,"]),
  breaks("a running holder keeps its claim", ["execution/key-holder.ts", '{ is: "running" }', '{ is: "no-effect" }']),
  breaks("an unknown holder keeps its claim", [
    "execution/key-holder.ts",
    '{ is: "unknown", blockedBy: unknownAttempts',
    '{ is: "no-effect", blockedBy: unknownAttempts',
  ]),
  breaks("an abandoned holder keeps its claim", [
    "execution/key-holder.ts",
    'return { is: "abandoned" };',
    'return { is: "no-effect" };',
  ]),
  breaks("a holder with no effect gives its claim up", [
    "execution/key-holder.ts",
    'if (endedWithNoEffect(call)) return { is: "no-effect" };',
    "",
  ]),
  breaks("an unstarted holder is cancelled first", [
    "execution/key-holder.ts",
    'draft.apply({ kind: "CANCELLATION", call: call.id, actor: "onceward", payload });',
    "",
  ]),
  breaks("only a claim older than the lease is taken", [
    "execution/key-holder.ts",
    " || draft.view.now - claim.claimedAt <= run.engine.leaseMs",
    "",
  ]),
  breaks("an old claim is taken", ["execution/key-holder.ts", "if (!evict ||", "if (true ||"]),
  breaks("a rival must pass its own policy", [
    "execution/sequence.ts",
    '"refused") return withhold',
    '"refused") return (await claimKey(visit, { ...ruling, commands: [] })) ?? withhold',
  ]),
  breaks("other arguments are a conflict", ["execution/business-key.ts", "claim.seal !== call.seal", "false"]),
  breaks("a claim whose call cannot be found blocks", [
    "execution/key-holder.ts",
    '{ is: "missing" }',
    '{ is: "no-effect" }',
  ]),
  breaks("pruning notes a key's outcome", ["recovery/prune-run.ts", "if (call.key === undefined) return;", "return;"]),
  breaks("a pruned key stays used", [
    "execution/key-holder.ts",
    'if (call.result) return "succeeded";',
    'if (call.result) return "no-effect";',
  ]),
];

const GUARANTEES = [
  breaks("a twin is joined", [
    "trajectory/identity.ts",
    'twin ? { is: "twin", call: twin } : { is: "new" }',
    '{ is: "new" }',
  ]),
  breaks("a decision is bound to its evaluation", ["control/policy-authorization.ts", "if (unbound)", "if (false)"]),
  breaks("a missing policy denies writes", ["execution/ask-policy.ts", 'answer("deny", NO_POLICY)', 'answer("allow")']),
  breaks("the worker verifies an approval again", ["execution/ruling.ts", "if (!objection) return", "return"]),
  breaks("a new version is authorized afresh", [
    "execution/sequence.ts",
    "needsRevision(visit.tool, action.call))",
    "false)",
  ]),
  breaks("an unrecorded result reaches its caller", [
    "execution/record-result.ts",
    '{ status: "unrecorded", result }',
    '{ status: "in-progress", reason: "" }',
  ]),
];

export const MUTATIONS: Mutation[] = [...ATTEMPTS, ...BUSINESS_KEY, ...GUARANTEES];
