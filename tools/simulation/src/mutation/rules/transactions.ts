import { breaks, under } from "../mutation.ts";

export const TRANSACTIONS = [
  breaks("a transactional start is marked", [
    "call/steps/start.ts",
    "if (tool.transactional) draft",
    "if (false) draft",
  ]),
  breaks("a mark covers only its own attempt", [
    "state/evolve-call.ts",
    "call.transactionalAttempt === node.attempt",
    "call.transactionalAttempt > 0",
  ]),
  breaks("a missing proof clears only a marked attempt", [
    "rules/resolution.ts",
    "answer.final && attempt.isTransactional",
    "answer.final",
  ]),
  breaks("an unmarked attempt stays unknown after settleMs", [
    "rules/resolution.ts",
    "if (answer.final) {",
    "if (false) {",
  ]),
  breaks("only a reconciler that fences is believed at once", [
    "call/steps/reconcile.ts",
    " && found.final === true && tool.transactional ?",
    " ?",
  ]),
  breaks("the reconciler fences off the latest attempt", [
    "call/steps/reconcile.ts",
    "contextOf(run, call, call.attempts.length,",
    "contextOf(run, call, 1,",
  ]),
].map((mutation) => under(["transactions", "crash", "tool-throws", "slow-provider"], mutation));
