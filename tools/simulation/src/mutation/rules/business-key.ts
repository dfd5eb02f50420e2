import { breaks } from "../mutation.ts";

export const BUSINESS_KEY = [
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
