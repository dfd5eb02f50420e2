import { OncewardError } from "../errors/onceward-error.ts";
import { EffectClass } from "./effect-class.ts";
import type { NodeFacts, NodeKind, Quorum } from "./node.ts";

/** A field's type, or the values that it may have. `?` marks one that may be absent. */
type Field =
  | "text"
  | "text?"
  | "number"
  | "number?"
  | "count"
  | "count?"
  | "true?"
  | "whole"
  | "texts"
  | "texts?"
  | "quorum"
  | readonly string[];

const EFFECTS = Object.keys(EffectClass);
const OF_ATTEMPT = { call: "text", attempt: "count" } as const;
const OF_HOLDER = { holderRun: "text", holderCall: "text" } as const;
const OF_RESERVATION = { ...OF_HOLDER, serial: "count", from: "whole" } as const;
const SIGNED = {
  call: "text",
  digest: "text",
  decision: ["approve", "deny"],
  actor: "text",
  expiresAt: "number",
  proof: "text",
} as const;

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
    editable: "texts?",
    expiresAt: "number?",
  },
  QUORUM: { call: "text", lists: "quorum" },
  APPROVAL: SIGNED,
  SIGNATURE: {
    ...SIGNED,
    issuer: "text?",
    groups: "texts?",
    memberOf: "texts?",
    editedFrom: "text?",
    overBudget: "texts?",
  },
  SIGNATURE_VOIDED: { call: "text", actor: "text" },
  EDIT: { call: "text", from: "text", digest: "text", seal: "text" },
  EDIT_REFUSED: { call: "text", outcome: ["failed", "conflict"] },
  OVER_BUDGET: { call: "text", budgets: "texts" },
  RESERVING: { call: "text", serial: "count", startBy: "number", terms: "text", budgets: "texts" },
  RESERVATION_VOIDED: { call: "text", serial: "count" },
  RESERVATION_RELEASED: { call: "text", serial: "count" },
  RESERVATION: { ...OF_RESERVATION, amount: "whole", limit: "whole", until: "number", position: "whole" },
  RELEASE: OF_RESERVATION,
  APPROVAL_VOIDED: { call: "text" },
  APPROVAL_EXPIRED: { call: "text" },
  CANCELLATION: { call: "text", actor: "text", undoRequest: "text?" },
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
  UNDO_REQUESTED: { request: "text", actor: "text", calls: "texts?" },
  UNDO: { call: "text", of: "text" },
  UNDO_KEPT: { call: "text" },
  UNDO_STOPPED: { call: "text", request: "text" },
  UNDO_FINISHED: { request: "text" },
  KEY_REPLAY: { call: "text", ...OF_HOLDER, omitted: "true?" },
  KEY_CONFLICT: { call: "text", ...OF_HOLDER },
  KEY_ABANDONED: { call: "text", ...OF_HOLDER },
  KEY_CLAIM: { ...OF_HOLDER, seal: "text" },
  KEY_OUTCOME: { ...OF_HOLDER, outcome: ["succeeded", "abandoned", "no-effect"] },
};

const FIELDS_BY_KIND = new Map(
  Object.entries(FIELDS).map(([kind, fields]) => [
    kind,
    Object.entries<Field>({ ...fields, payload: "text?", chunks: "count?" }).map(([name, field]) => ({
      name,
      field,
      isOptional: typeof field === "string" && field.endsWith("?"),
    })),
  ]),
);

/** Refuses a field of the wrong type, and a value that this release does not know. An unknown kind is for the fold. */
export function validateNode(node: Record<string, unknown>): void {
  for (const { name, field, isOptional } of FIELDS_BY_KIND.get(node.kind as string) ?? []) {
    const value = node[name];
    if (value === undefined ? isOptional : fits(value, field)) continue;
    if (typeof field === "string" || typeof value !== "string") {
      throw corrupt(`the \`${name}\` of a ${node.kind} node is malformed`);
    }
    throw tooNew(`${node.kind} node whose \`${name}\` is ${JSON.stringify(value.slice(0, 64))}`);
  }
}

function fits(value: unknown, field: Field): boolean {
  if (typeof field !== "string") return field.includes(value as string);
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
    case "whole":
      return Number.isSafeInteger(value) && (value as number) >= 0;
    case "quorum":
      return isQuorum(value);
    case "texts":
    case "texts?":
      return Array.isArray(value) && value.every((item) => typeof item === "string");
  }
}

export const MAX_NAME_LENGTH = 256;
const MAX_LISTS = 10;

export const isName = (value: unknown) => typeof value === "string" && value !== "" && value.length <= MAX_NAME_LENGTH;

/** Whether it is a list of 1 to `most` items that all pass. */
export function isListOf(value: unknown, passes: (item: unknown) => boolean, most = 100): value is unknown[] {
  return Array.isArray(value) && value.length > 0 && value.length <= most && Array.from(value).every(passes);
}

export function isQuorum(value: unknown): value is Quorum {
  const isGroup = (item: unknown) => isName(Object(item).group) && Object.keys(Object(item)).length === 1;
  return isListOf(value, (list) => isListOf(list, (item) => isName(item) || isGroup(item)), MAX_LISTS);
}

export function corrupt(problem: string): OncewardError {
  return new OncewardError("journal-corrupt", problem);
}

export function tooNew(what: string): OncewardError {
  return new OncewardError("format-too-new", `It has a ${what}, which this release does not know`);
}
