import { breaks } from "../mutation.ts";

export const OPERATING = [
  breaks("a draining worker starts nothing", ["execution/start.ts", "!stands || engine.isDraining", "!stands"]),
  breaks("a drain leaves calls startable", [
    "execution/visit.ts",
    '{ status: "in-progress", reason: "This worker is shutting down.',
    '{ status: "cancelled", reason: "This worker is shutting down.',
  ]),
  breaks("a drain ends waits", ["runtime/drain.ts", "for (const endWait of engine.waits) endWait();", ""]),
  breaks("a drain waits for running tools", ["runtime/drain.ts", "tickets.size === 0 && ", ""]),
  breaks("a drain reports unrecorded results", ["runtime/drain.ts", "({ isRunning }) => !isRunning", "() => false"]),
  breaks("an unknown write is pending", ["trajectory/need.ts", "if (doubt) {", "if (false) {"]),
  breaks("an expired request is pending", ["trajectory/evolve-call.ts", "expiredUnseen: true", "expiredUnseen: false"]),
  breaks("a call out of attempts is pending", [
    "trajectory/call.ts",
    "(call.approval !== undefined || call.queued) && isUnstarted(call))",
    "call.approval !== undefined && isUnstarted(call)) || isDue(call)",
  ]),
  breaks("a call behind another run's key is pending", [
    "trajectory/call.ts",
    " || (call.key !== undefined && isUnstarted(call))",
    "",
  ]),
  breaks("a lease dated far ahead is pending", ["trajectory/need.ts", "if (ahead && ", "if (false && "]),
  breaks("a lease dated far ahead can be abandoned", [
    "trajectory/decide-resolution.ts",
    " && !isDatedAhead(attempt, view)",
    "",
  ]),
  breaks("a running write cannot be abandoned", [
    "trajectory/decide-resolution.ts",
    'answer.status === "abandoned" && ',
    "false && ",
  ]),
  breaks("only an abandoned call is answered so", [
    "execution/outcome-of.ts",
    'case "KEY_CONFLICT": {',
    'case "KEY_CONFLICT": { return { status: "abandoned" };',
  ]),
  breaks("a holder that succeeded is not abandoned", [
    "execution/key-holder.ts",
    'if (call.result) return "succeeded";',
    'if (call.result) return "abandoned";',
  ]),
  breaks("a second answer with another result is refused", [
    "recovery/resolve-call.ts",
    "if (isNews || ",
    "if (true || ",
  ]),
  breaks("the same answer twice is harmless", [
    "recovery/resolve-call.ts",
    "(standing && isDeepStrictEqual(",
    "(false && isDeepStrictEqual(",
  ]),
  breaks("a duplicate is recorded and said", ["trajectory/receipt.ts", "receipt.appliedTwice = true;", ";"]),
  breaks("recovery does not revise a call back", ["recovery/mend-run.ts", "{ ...visit, byRecovery: true }", "visit"]),
];
