import { breaks } from "../mutation.ts";

export const GUARANTEES = [
  breaks("a twin is joined", [
    "rules/identity.ts",
    'twin ? { kind: "twin", call: twin } : { kind: "new" }',
    '{ kind: "new" }',
  ]),
  breaks("a decision is bound to its evaluation", ["rules/policy-decision.ts", "if (unbound)", "if (false)"]),
  breaks("a missing policy denies writes", ["call/steps/authorize.ts", 'answer("deny", NO_POLICY)', 'answer("allow")']),
  breaks("the worker verifies an approval again", ["rules/authorization.ts", "if (objections[0]) {", "if (false) {"]),
  breaks("a new version is authorized afresh", ["rules/next-step.ts", "if (needsRevision(tool, call))", "if (false)"]),
  breaks("an unrecorded result reaches its caller", [
    "call/steps/record-end.ts",
    '?? { status: "unrecorded", result }',
    '?? { status: "in-progress" }',
  ]),
];
