import type { PolicyDecision, PolicyVerdict } from "@onceward/core";
import { MAX_ANSWER_BYTES } from "./ask-opa.ts";

type Ruling = PolicyVerdict & Partial<Pick<PolicyDecision, "evaluation">>;
type Audit = Pick<PolicyDecision, "decisionId" | "revision">;

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const isText = (value: unknown): value is string => typeof value === "string" && value !== "";

/** All that a rule may answer. Other fields are refused, or a mistyped `approvers` would let anyone approve. */
const FIELDS: Record<string, { needs: string; fits(value: unknown): boolean }> = {
  decision: {
    needs: '"allow", "deny" or "require-approval"',
    fits: (value) => value === "allow" || value === "deny" || value === "require-approval",
  },
  reason: { needs: "a string", fits: (value) => typeof value === "string" },
  // Core checks what is in these lists, and names the field that is wrong.
  approvers: { needs: "a list of names and groups, or a list of such lists", fits: Array.isArray },
  editable: { needs: "a list of the arguments' names", fits: Array.isArray },
  budgets: { needs: "a list of objects with a name, an amount, a limit and a windowMs", fits: Array.isArray },
  overBudget: {
    needs: '"deny" or "require-approval"',
    fits: (value) => value === "deny" || value === "require-approval",
  },
  expiresInMs: { needs: "a whole number above 0", fits: (value) => Number.isSafeInteger(value) && Number(value) > 0 },
  evaluation: { needs: "input.evaluation", fits: isObject },
};

/** Turns the body of a 200 answer into a verdict. Whatever is not a clear one denies, and says why. */
export function readAnswer(text: string | undefined, path: string): Ruling & Audit {
  const deny = (why: string): Ruling => ({ decision: "deny", reason: `OPA's answer for ${path} ${why}.` });
  if (text === undefined) return deny(`is too large: over ${MAX_ANSWER_BYTES} bytes`);
  const answer = parse(text);
  if (!isObject(answer)) return deny("is malformed: it is not a JSON object");
  return { ...rulingOf(answer.result, deny), ...auditOf(answer) };
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function rulingOf(result: unknown, deny: (why: string) => Ruling): Ruling {
  if (result === true) return { decision: "allow" };
  if (result === false) return deny("is false");
  if (result === undefined) return deny("is undefined. Check the path, and that the rule is loaded and has a default");
  if (!isObject(result)) return deny("is malformed: the result must be a boolean, or an object with a decision");
  for (const name of new Set(["decision", ...Object.keys(result)])) {
    const field = Object.hasOwn(FIELDS, name) ? FIELDS[name] : undefined;
    if (!field) return deny(`is malformed: ${JSON.stringify(name.slice(0, 64))} is not a field of a decision`);
    if (!field.fits(result[name])) return deny(`is malformed: ${name} must be ${field.needs}`);
  }
  return result as unknown as Ruling;
}

function auditOf({ decision_id: decisionId, provenance }: Record<string, unknown>): Audit {
  const bundles = isObject(provenance) && isObject(provenance.bundles) ? provenance.bundles : {};
  const revisions = Object.entries(bundles).flatMap(([name, bundle]) =>
    isObject(bundle) && isText(bundle.revision) ? [{ name, revision: bundle.revision }] : [],
  );
  const revision =
    Object.keys(bundles).length === 1
      ? revisions[0]?.revision
      : revisions.map(({ name, revision }) => `${name}=${revision}`).join(",");
  return { ...(isText(decisionId) && { decisionId }), ...(revision && { revision }) };
}
