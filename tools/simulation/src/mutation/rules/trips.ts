import { breaks, under } from "../mutation.ts";

const APPROVALS = [
  breaks("one person fills one list", [
    "state/evolve-approval.ts",
    "[...apartFrom(node.actor), node]",
    "[...approval.signatures, node]",
  ]),
  breaks("a quorum needs every list", [
    "state/quorum.ts",
    "!fillLists(lists, signers).includes(null)",
    "fillLists(lists, signers).some(Boolean)",
  ]),
  breaks("the order of signing does not matter", ["state/quorum.ts", "seated && !seat(seated, tried)", "seated"]),
  breaks("a name on a list is that person alone", ["state/quorum.ts", "approver === actor", "true"]),
  under(
    ["trips", "forged-approval"],
    breaks("a group counts only as the authenticator returns it", [
      "rules/approval.ts",
      "!groups.includes(group) &&",
      "false &&",
    ]),
  ),
  breaks("each signature is verified before a start", [
    "rules/authorization.ts",
    "? approval.signatures : [];",
    "? approval.signatures.slice(-1) : [];",
  ]),
  under(
    ["trips", "forged-approval"],
    breaks("an edit is verified even if policy allows", ["rules/authorization.ts", "if (editObjection)", "if (false)"]),
  ),
  breaks("an edit changes only what is editable", ["rules/edit.ts", "!editable.includes(name) &&", "false &&"]),
  breaks(
    "an edit is refused after a start",
    ["rules/edit.ts", "call.attempts.length > 0 || !isUnstarted(call)", "false"],
    ["rules/approval.ts", 'phaseOf(call) !== "awaiting-approval"', "false"],
  ),
  breaks("an edit that meets a twin is a conflict", ["rules/edit.ts", "other.id !== call.id &&", "false &&"]),
  breaks("an edited call is a twin by its new arguments", [
    "rules/identity.ts",
    "call.edit?.seals.includes(outputSeal) === true",
    "false",
  ]),
];

const BUDGETS = [
  breaks("a claim must fit its budget", ["rules/budget.ts", "left < amount && !claim.mayExceed", "false"]),
  breaks("a start waits for its reservation", [
    "rules/next-step.ts",
    "reserved?.callId !== call.id || reserved.serial !== call.reservation?.serial",
    "false",
  ]),
  breaks("an amount counts for its window", ["rules/budget.ts", "startBy + claim.windowMs", "startBy"]),
  under(
    ["trips", "freeze", "late-append"],
    breaks("a window counts from startBy", [
      "rules/budget.ts",
      "startBy + claim.windowMs",
      "place.now + claim.windowMs",
    ]),
  ),
  under(
    ["trips", "freeze", "late-append"],
    breaks(
      "a tool is invoked only before startBy",
      ["rules/start.ts", "view.now >= (attempt.startBy ?? Infinity)", "false"],
      ["rules/budget.ts", " && now < last.startBy - shortMs / 4", ""],
    ),
  ),
  under(
    ["trips", "tool-throws"],
    breaks("only a call with no effect frees its amount", [
      "state/call.ts",
      'status === "voided" || endedWithNoEffect(call)',
      'status === "voided" || (isFinished(call) && !call.result)',
    ]),
  ),
  breaks("an ordinary approval is not over budget", [
    "rules/budget.ts",
    "!!answer.mayExceed && !!call.overBudget?.budgets.includes(hash)",
    "!!call.approval?.answer",
  ]),
  breaks("a call that waits for a person holds no amount", [
    "rules/next-step.ts",
    "[...voidingOf(call), ...more,",
    "[...more,",
  ]),
  breaks("a cold reader begins at the oldest amount", [
    "rules/budget.ts",
    "state.byAge?.value.position ?? position",
    "position",
  ]),
  under(
    ["trips", "outage"],
    breaks("a budget that is down starts nothing", ["call/steps/reserve.ts", "if (failure) {", "if (false) {"]),
  ),
];

const UNDO = [
  breaks("the last success is undone first", [
    "state/undo.ts",
    "of idsIn(state.undo && state.effects)",
    "of [...idsIn(state.undo && state.effects)].reverse()",
  ]),
  breaks(
    "a call is undone once",
    [
      "state/undo.ts",
      " && call.keptBy !== undo.id && !isUndone(call)",
      " && call.keptBy !== undo.id && !(isUndone(call) && call.undo?.request === undo.id)",
    ],
    ["rules/undo.ts", 'call.undo.status === "no-effect" &&', ""],
  ),
  under(
    ["trips", "tool-throws"],
    breaks(
      "an abandoned undo is not tried again",
      ["rules/undo.ts", 'if (call.undo?.status === "abandoned")', "if (false)"],
      ["rules/undo.ts", 'call.undo.status === "no-effect" &&', ""],
    ),
  ),
  breaks("a request covers only its calls", ["state/undo.ts", "request.calls?.includes(call.id) ?? true", "true"]),
  breaks("a request cancels what has not started", [
    "rules/undo.ts",
    "undo !== undefined && covers(undo, call) && isUnstarted(call)",
    "false",
  ]),
  breaks("nothing else starts while a request is open", [
    "rules/start.ts",
    "state.undo && call.undoes === undefined",
    "false",
  ]),
  breaks(
    "an undo waits for a write in doubt",
    [
      "rules/undo.ts",
      "hasDoubt(call) && (covers(request, call) || call.undoes !== undefined)",
      "hasDoubt(call) && call.undoes !== undefined",
    ],
    ["rules/undo.ts", "undo && covers(undo, call) && hasDoubt(call)", "false"],
  ),
  breaks("a key's replay is kept", ["rules/undo.ts", "call.result?.holder !== undefined ||", ""]),
  under(
    ["trips", "tool-throws"],
    breaks("an undo stops before an abandoned call", [
      "state/evolve-run.ts",
      'node.kind === "RESOLUTION" && phaseOf(call) === "abandoned"',
      "false",
    ]),
  ),
  breaks("an undone call is nobody's twin", [
    "rules/identity.ts",
    " || isUndone(call)) return false;",
    ") return false;",
  ]),
  breaks("a call that is being undone is nobody's twin", [
    "rules/next-step.ts",
    " && isBeingUndone(state, call)",
    " && false",
  ]),
  breaks("a key is freed only after its undo", [
    "rules/key.ts",
    "if (isBeingUndone(state, call)) {",
    'if (isBeingUndone(state, call)) { return { kind: "no-effect" };',
  ]),
  breaks("an undone call frees its key", ["rules/key.ts", 'if (isUndone(call)) return "no-effect";', ""]),
  breaks("recovery carries a request on", [
    "operate/recover-run.ts",
    "if (run.lastKnown.undo)",
    "if (run.lastKnown.undo && waitMs > 0)",
  ]),
];

export const TRIPS = [...APPROVALS, ...BUDGETS, ...UNDO].map((mutation) =>
  mutation.faults ? mutation : under(["trips"], mutation),
);
