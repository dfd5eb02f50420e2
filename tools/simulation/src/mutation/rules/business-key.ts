import { breaks, under } from "../mutation.ts";

export const BUSINESS_KEY = [
  breaks("a key is claimed", ["rules/next-step.ts", "if (call.key !== undefined) {", "if (false) {"]),
  breaks(
    "a key belongs to its tenant",
    ["rules/key.ts", "[tenant, tool.name,", "[tool.name,"],
    ["format/stream-name.ts", 'scopedName("key", tenant,', 'scopedName("key", "all",'],
  ),
  breaks("a key belongs to its tool", ["rules/key.ts", "[tenant, tool.name,", "[tenant,"]),
  breaks("a running holder keeps its claim", ["rules/key.ts", '? { kind: "running" }', '? { kind: "no-effect" }']),
  breaks("an unknown holder keeps its claim", [
    "rules/key.ts",
    '{ kind: "unknown", blockedBy: unknownAttempts',
    '{ kind: "no-effect", blockedBy: unknownAttempts',
  ]),
  under(
    ["tool-throws", "nested-decline"],
    breaks("an abandoned holder keeps its claim", [
      "rules/key.ts",
      'return { kind: "abandoned" };',
      'return { kind: "no-effect" };',
    ]),
  ),
  under(
    ["policy-change"],
    breaks("a holder with no effect gives its claim up", [
      "rules/key.ts",
      'if (endedWithNoEffect(call)) return { kind: "no-effect" };',
      "",
    ]),
  ),
  under(
    ["freeze", "late-append", "lost-reply"],
    breaks("an unstarted holder is cancelled first", [
      "call/steps/claim-key.ts",
      'draft.apply({ kind: "CANCELLATION", call: claim.toolCallId, actor: "onceward", payload });',
      'return { kind: "no-effect" };',
    ]),
  ),
  breaks("a claim that is dated ahead is taken", ["rules/key.ts", " || isFarAhead(claim.claimedAt, now)", ""]),
  breaks("only a claim older than the lease is taken", ["rules/key.ts", "now - claim.claimedAt > leaseMs", "true"]),
  under(
    ["crash", "deploy", "shutdown"],
    breaks("an old claim is taken", ["rules/key.ts", "now - claim.claimedAt > leaseMs", "false"]),
  ),
  breaks("a rival must pass its own policy", [
    "rules/next-step.ts",
    'if (verdict === "refused") return refuse();',
    'if (verdict === "refused" && call.key !== undefined && !key) return { stage: "look-up-key", call };\nif (verdict === "refused") return key?.kind === "settled" ? { stage: "defer-to-holder", commands: [key.ending] } : refuse();',
  ]),
  breaks("other arguments are a conflict", ["rules/key.ts", "claim.seal !== call.seal", "false"]),
  under(
    ["lost-run"],
    breaks("a claim whose call cannot be found blocks", [
      "rules/key.ts",
      '{ kind: "missing" }',
      '{ kind: "no-effect" }',
    ]),
  ),
  breaks("pruning notes a key's outcome", ["operate/prune.ts", "if (call.key === undefined) return;", "return;"]),
  breaks("a pruned key stays used", [
    "rules/key.ts",
    'if (call.result) return "succeeded";',
    'if (call.result) return "no-effect";',
  ]),
];
