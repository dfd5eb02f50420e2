import { isWrite } from "../format/effect-class.ts";
import type { Command, Node } from "../format/node.ts";
import { corrupt, tooNew } from "../format/validate-node.ts";
import { type Attempt, type AttemptStatus, type Call, hasDoubt, isInDoubt, type Reservation } from "./call.ts";
import { evolveApproval } from "./evolve-approval.ts";

const NONE: readonly never[] = [];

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
    nextQuorum: undefined,
    edit: undefined,
    overBudget: undefined,
    reservation: undefined,
    undo: undefined,
    undoes: undefined,
    keptBy: undefined,
    stoppedUndo: undefined,
    checks: undefined,
    transactionalAttempt: 0,
    queued: false,
    formerEditions: NONE,
    expiredUnseen: false,
    attempts: NONE,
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
      const overBudget = approval && call.overBudget;
      return {
        ...call,
        version,
        effect,
        digest,
        key,
        approval,
        overBudget,
        queued,
        formerEditions,
        decision: undefined,
      };
    }
    case "QUORUM":
    case "POLICY_DECISION":
    case "APPROVAL":
    case "SIGNATURE":
    case "APPROVAL_VOIDED":
    case "SIGNATURE_VOIDED":
    case "EDIT":
    case "OVER_BUDGET":
      return evolveApproval(call, node);
    case "RESERVING": {
      const { serial, startBy, terms } = node;
      const held = call.reservation?.status === "released" ? [] : (call.reservation?.budgets ?? []);
      const budgets = [...new Set([...held, ...node.budgets])];
      return { ...call, reservation: { serial, startBy, terms, budgets, status: "pending" } };
    }
    case "RESERVATION_VOIDED":
      return { ...call, reservation: call.reservation && { ...call.reservation, status: "voided" } };
    case "RESERVATION_RELEASED":
      return { ...call, reservation: call.reservation && { ...call.reservation, status: "released" } };
    case "APPROVAL_EXPIRED":
      return { ...call, ending: node, expiredUnseen: true };
    case "CANCELLATION":
      if (call.stoppedUndo) return { ...call, stoppedUndo: undefined };
      return call.expiredUnseen ? { ...call, expiredUnseen: false } : { ...call, ending: node };
    case "EDIT_REFUSED":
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
    case "START": {
      const attempts = call.attempts.concat(startedAttempt(call, node));
      const reservation: Reservation | undefined =
        call.reservation?.status === "pending" ? { ...call.reservation, status: "used" } : call.reservation;
      return { ...call, decision: undefined, attempts, reservation };
    }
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
    startBy: call.reservation?.status === "pending" ? call.reservation.startBy : undefined,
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
