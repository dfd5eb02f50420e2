import { breaks, under } from "../mutation.ts";

export const OPERATING = [
  breaks("a draining worker starts nothing", [
    "rules/next-step.ts",
    "if (view.isDraining) return confirmed(evidence, DRAINING);",
    "",
  ]),
  breaks("a drain leaves calls startable", [
    "rules/next-step.ts",
    'inProgress("This worker is shutting down. Ask another.")',
    'answer({ status: "cancelled", reason: "" })',
  ]),
  under(
    ["shutdown", "tool-overruns"],
    breaks("a drain ends waits", ["operate/drain.ts", "for (const endWait of engine.waits) endWait();", ""]),
  ),
  breaks("a drain waits for running tools", ["operate/drain.ts", "tickets.open.size === 0 && ", ""]),
  breaks("a drain reports unrecorded results", ["operate/drain.ts", "({ isRunning }) => !isRunning", "() => false"]),
  breaks("an unknown write is pending", ["state/need.ts", "if (doubt) {", "if (false) {"]),
  breaks("an expired request is pending", ["state/evolve-call.ts", "expiredUnseen: true", "expiredUnseen: false"]),
  under(
    ["tool-throws", "nested-decline"],
    breaks("a call out of attempts is pending", [
      "state/call.ts",
      "(call.approval !== undefined || call.queued) && isUnstarted(call))",
      "call.approval !== undefined && isUnstarted(call)) || isDue(call)",
    ]),
  ),
  breaks("a call behind another run's key is pending", [
    "state/call.ts",
    " || (call.key !== undefined && isUnstarted(call))",
    "",
  ]),
  breaks("a lease dated far ahead is pending", ["state/need.ts", "if (ahead && ", "if (false && "]),
  breaks("a lease dated far ahead can be abandoned", ["rules/resolution.ts", " && !isDatedAhead(attempt, view)", ""]),
  breaks("a running write cannot be abandoned", [
    "rules/resolution.ts",
    'answer.status === "abandoned" && ',
    "false && ",
  ]),
  breaks("only an abandoned call is answered so", [
    "call/steps/replay.ts",
    'case "KEY_CONFLICT": {',
    'case "KEY_CONFLICT": { return { status: "abandoned" };',
  ]),
  breaks("a holder that succeeded is not abandoned", [
    "rules/key.ts",
    'if (call.result) return "succeeded";',
    'if (call.result) return "abandoned";',
  ]),
  breaks("a second answer with another result is refused", [
    "call/steps/reconcile.ts",
    "if (isNews || ",
    "if (true || ",
  ]),
  breaks("the same answer twice is harmless", [
    "call/steps/reconcile.ts",
    "(standing && isDeepStrictEqual(",
    "(false && isDeepStrictEqual(",
  ]),
  breaks("a duplicate is recorded and said", ["state/receipt.ts", "receipt.appliedTwice = true;", ";"]),
  breaks("recovery does not revise a call back", [
    "rules/next-step.ts",
    'request.origin === "recovery" && isOlderEdition',
    "false && isOlderEdition",
  ]),
];
