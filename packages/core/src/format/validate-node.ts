import { OncewardError } from "../errors/onceward-error.ts";
import { EffectClass } from "./effect-class.ts";
import type { NodeFacts, NodeKind } from "./node.ts";

/** A field's type, or the values that it may have. `?` marks one that may be absent. */
type Field = "text" | "text?" | "number" | "number?" | "count" | "count?" | "true?" | "texts?" | readonly string[];

const EFFECTS = Object.keys(EffectClass);
const OF_ATTEMPT = { call: "text", attempt: "count" } as const;
const OF_HOLDER = { holderRun: "text", holderCall: "text" } as const;

const FIELDS: { [Kind in NodeKind]: Record<Exclude<keyof NodeFacts<Kind>, "kind">, Field> } = {
  OPENED: { format: "count", stream: "text" },
  PRUNED: { format: "count", stream: "text", last: "number", head: "text" },
  CLOSED: {},
  STEP: { step: "text" },
  DECISION_SEAL: {
    call: "text",
    tool: "text",
    version: "text",
    effect: EFFECTS,
    seal: "text",
    digest: "text",
    idempotencyKey: "text",
    principal: "text?",
    key: "text?",
  },
  DUPLICATE: { call: "text", of: "text", principal: "text?" },
  REVISION: { call: "text", version: "text", effect: EFFECTS, digest: "text", key: "text?" },
  POLICY_DECISION: {
    call: "text",
    evaluation: "text",
    decision: ["allow", "deny", "require-approval", "unreachable"],
    policy: "text?",
    policyVersion: "text?",
    decisionId: "text?",
    revision: "text?",
    approvers: "texts?",
    expiresAt: "number?",
  },
  APPROVAL: {
    call: "text",
    digest: "text",
    decision: ["approve", "deny"],
    actor: "text",
    expiresAt: "number",
    proof: "text",
  },
  APPROVAL_VOIDED: { call: "text" },
  APPROVAL_EXPIRED: { call: "text" },
  CANCELLATION: { call: "text", actor: "text" },
  CHECKS_REQUIRED: { call: "text" },
  CHECKS_PASSED: { call: "text" },
  TRANSACTIONAL: OF_ATTEMPT,
  START: { ...OF_ATTEMPT, runtime: "text", ticket: "number", expiresAt: "number", settleMs: "number" },
  HEARTBEAT: { ...OF_ATTEMPT, expiresAt: "number" },
  NOT_STARTED: OF_ATTEMPT,
  RESULT: { ...OF_ATTEMPT, omitted: "true?" },
  OBSERVATION: { call: "text", attempt: "count?", omitted: "true?" },
  FAILURE: OF_ATTEMPT,
  UNKNOWN: OF_ATTEMPT,
  RESOLUTION: {
    ...OF_ATTEMPT,
    status: ["applied", "not-applied", "abandoned"],
    actor: "text",
    lookedUpAt: "number",
    final: "true?",
    omitted: "true?",
  },
  KEY_REPLAY: { call: "text", ...OF_HOLDER, omitted: "true?" },
  KEY_CONFLICT: { call: "text", ...OF_HOLDER },
  KEY_ABANDONED: { call: "text", ...OF_HOLDER },
  KEY_CLAIM: { ...OF_HOLDER, seal: "text" },
  KEY_OUTCOME: { ...OF_HOLDER, outcome: ["succeeded", "abandoned", "no-effect"] },
};

const FIELDS_BY_KIND = new Map(
  Object.entries(FIELDS).map(([kind, fields]) => [
    kind,
    Object.entries<Field>({ ...fields, payload: "text?", chunks: "count?" }),
  ]),
);

/** Refuses a field of the wrong type, and a value that this release does not know. An unknown kind is for the fold. */
export function validateNode(node: Record<string, unknown>): void {
  for (const [name, field] of FIELDS_BY_KIND.get(node.kind as string) ?? []) {
    const value = node[name];
    if (fits(value, field)) continue;
    if (typeof field === "string" || typeof value !== "string") {
      throw corrupt(`the \`${name}\` of a ${node.kind} node is malformed`);
    }
    throw tooNew(`${node.kind} node whose \`${name}\` is ${JSON.stringify(value.slice(0, 64))}`);
  }
}

function fits(value: unknown, field: Field): boolean {
  if (typeof field !== "string") return field.includes(value as string);
  if (value === undefined) return field.endsWith("?");
  switch (field) {
    case "text":
    case "text?":
      return typeof value === "string";
    case "number":
    case "number?":
      return typeof value === "number";
    case "count":
    case "count?":
      return Number.isSafeInteger(value) && (value as number) > 0;
    case "true?":
      return value === true;
    case "texts?":
      return Array.isArray(value) && value.every((item) => typeof item === "string");
  }
}

export function corrupt(problem: string): OncewardError {
  return new OncewardError("journal-corrupt", problem);
}

export function tooNew(what: string): OncewardError {
  return new OncewardError("format-too-new", `It has a ${what}, which this release does not know`);
}
