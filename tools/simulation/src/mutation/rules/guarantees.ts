import { breaks } from "../mutation.ts";

export const GUARANTEES = [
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
    '{ status: "unrecorded", result,',
    '{ status: "in-progress",',
  ]),
];
