import { isWrite } from "../format/effect-class.ts";
import type { Command, Node } from "../format/node.ts";
import { corrupt, tooNew } from "../format/validate-node.ts";
import { type Attempt, type AttemptStatus, type Call, hasDoubt, isInDoubt } from "./call.ts";

export function sealedCall(node: Command<"DECISION_SEAL">, index: number, sealedAt: number): Call {
  if (!node.payload) throw corrupt("a seal has no arguments");
  return {
    id: node.call,
    index,
    tool: node.tool,
    version: node.version,
    effect: node.effect,
    seal: node.seal,
    digest: node.digest,
    idempotencyKey: node.idempotencyKey,
    principal: node.principal,
    key: node.key,
    sealedAt,
    input: node.payload,
    decision: undefined,
    duplicates: undefined,
    approval: undefined,
    checks: undefined,
    transactionalAttempt: 0,
    queued: false,
    formerEditions: [],
    expiredUnseen: false,
    attempts: [],
    ending: undefined,
    result: undefined,
    observation: undefined,
  };
}

/** The call after one more of its nodes, whose hash is `hash`. */
export function evolveCall(call: Call, node: Node, hash: string): Call {
  switch (node.kind) {
    case "REVISION": {
      const { version, effect, digest, key } = node;
      const approval = digest === call.digest ? call.approval : undefined;
      const formerEditions = [...call.formerEditions, { version: call.version, effect: call.effect }];
      const queued = call.queued || approval !== call.approval;
      return { ...call, version, effect, digest, key, approval, queued, formerEditions, decision: undefined };
    }
    case "POLICY_DECISION":
      return afterPolicy({ ...call, decision: node.decision }, node);
    case "APPROVAL": {
      if (!call.approval) throw corrupt("an approval answers no request");
      const approval = { ...call.approval, answer: node };
      return node.decision === "approve" ? { ...call, approval, queued: true } : { ...call, approval, ending: node };
    }
    case "APPROVAL_VOIDED":
      return { ...call, approval: call.approval && { ...call.approval, answer: undefined, voided: node.payload } };
    case "APPROVAL_EXPIRED":
      return { ...call, ending: node, expiredUnseen: true };
    case "CANCELLATION":
      return call.expiredUnseen ? { ...call, expiredUnseen: false } : { ...call, ending: node };
    case "KEY_CONFLICT":
    case "KEY_ABANDONED":
      return { ...call, ending: node };
    case "KEY_REPLAY": {
      const holder = { runId: node.holderRun, toolCallId: node.holderCall };
      return { ...call, result: { ...resultIn(node), holder } };
    }
    case "CHECKS_REQUIRED":
      return { ...call, checks: "required" };
    case "CHECKS_PASSED":
      return { ...call, checks: "passed" };
    case "TRANSACTIONAL":
      return { ...call, transactionalAttempt: node.attempt };
    case "START":
      return { ...call, decision: undefined, attempts: [...call.attempts, startedAttempt(call, node)] };
    case "HEARTBEAT": {
      const expiresAt = Math.max(attemptOf(call, node.attempt).expiresAt, node.expiresAt);
      return withAttempt(call, node.attempt, { expiresAt, renewedAt: node.at });
    }
    case "NOT_STARTED":
      return withAttempt(call, node.attempt, { status: "not-started", endedAt: node.at });
    case "UNKNOWN":
      return withAttempt(call, node.attempt, { status: "unknown", endedAt: node.at, error: node.payload });
    case "FAILURE": {
      const failed = withAttempt(call, node.attempt, { status: "not-applied", endedAt: node.at, error: node.payload });
      return hasDoubt(failed) ? failed : { ...failed, ending: failed.ending ?? node };
    }
    case "RESULT":
      return afterResult(call, node.attempt, node);
    case "OBSERVATION": {
      const observed = { ...call, observation: call.observation ?? hash };
      return node.attempt === undefined ? observed : afterResult(observed, node.attempt, node);
    }
    case "RESOLUTION":
      return afterResolution(call, node);
    default:
      throw tooNew(`${node.kind} node`);
  }
}

function afterPolicy(call: Call, node: Node<"POLICY_DECISION">): Call {
  const { approval } = call;
  if (node.decision === "deny") return { ...call, ending: node };
  if (node.decision === "allow") return approval && !approval.answer ? { ...call, approval: undefined } : call;
  if (node.decision !== "require-approval") return call;
  if (approval) return { ...call, approval: { ...approval, approvers: node.approvers } };
  const { at: requestedAt, expiresAt = node.at, approvers, payload: reason } = node;
  return { ...call, approval: { requestedAt, expiresAt, approvers, reason, answer: undefined, voided: undefined } };
}

function startedAttempt(call: Call, node: Node<"START">): Attempt {
  if (node.attempt !== call.attempts.length + 1) throw corrupt("attempts are out of order");
  return {
    number: node.attempt,
    status: "running",
    runtime: node.runtime,
    ticket: node.ticket,
    startedAt: node.at,
    renewedAt: node.at,
    expiresAt: node.expiresAt,
    settleMs: node.settleMs,
    endedAt: undefined,
    returned: false,
    error: undefined,
    overturned: false,
    isTransactional: call.transactionalAttempt === node.attempt,
  };
}

type ResultNode = Node<"RESULT" | "OBSERVATION" | "RESOLUTION" | "KEY_REPLAY">;

function resultIn(node: ResultNode): NonNullable<Call["result"]> {
  return { at: node.at, payload: node.omitted ? undefined : node.payload };
}

/** The first result stands, unless it was one without a value. */
function withResult(call: Call, node: ResultNode): Call {
  return call.result?.payload ? call : { ...call, result: resultIn(node), expiredUnseen: false };
}

function afterResult(call: Call, number: number, node: ResultNode): Call {
  const contradicts = isWrite(call.effect) && attemptOf(call, number).status === "not-applied";
  const status = contradicts ? "disputed" : "applied";
  return withResult(succeed(call, number, { status, endedAt: node.at, returned: true }), node);
}

/**
 * Only a proof lets a later attempt start beside one in doubt, so the success of either is the success of both. An
 * attempt that had been cleared covers only those before it: the ones after it needed no proof.
 */
function succeed(call: Call, number: number, change: Partial<Attempt>): Call {
  const { status } = attemptOf(call, number);
  const changed = withAttempt(call, number, status === "not-applied" ? { ...change, overturned: true } : change);
  if (call.attempts.length === 1) return changed;
  return markDoubts(changed, "superseded", status === "running" || status === "unknown" ? Infinity : number);
}

function afterResolution(call: Call, node: Node<"RESOLUTION">): Call {
  const attempt = attemptOf(call, node.attempt);
  const change = { status: node.status, endedAt: attempt.endedAt ?? node.at };
  if (node.status === "applied") return withResult(succeed(call, node.attempt, change), node);
  const resolved = withAttempt(call, node.attempt, change);
  if (node.status === "not-applied") return { ...resolved, queued: true };
  return attempt.status === "disputed" ? resolved : markDoubts(resolved, "abandoned");
}

function markDoubts(call: Call, status: AttemptStatus, before = Infinity): Call {
  const attempts = call.attempts.map((attempt) =>
    attempt.number < before && isInDoubt(attempt) && attempt.status !== "disputed" ? { ...attempt, status } : attempt,
  );
  return { ...call, attempts };
}

function attemptOf(call: Call, number: number): Attempt {
  const attempt = call.attempts[number - 1];
  if (!attempt) throw corrupt("a node names an attempt that never started");
  return attempt;
}

function withAttempt(call: Call, number: number, change: Partial<Attempt>): Call {
  return { ...call, attempts: call.attempts.with(number - 1, { ...attemptOf(call, number), ...change }) };
}
