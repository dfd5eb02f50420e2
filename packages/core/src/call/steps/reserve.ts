import { messageOf } from "../../errors/message-of.ts";
import type { Command } from "../../format/node.ts";
import { budgetStream } from "../../format/stream-name.ts";
import { BUDGET_FOLD, type Draft } from "../../log/draft.ts";
import { seekOldestCounting } from "../../log/seek.ts";
import { Writer } from "../../log/writer.ts";
import type { Authorization } from "../../rules/authorization.ts";
import { type Claim, claimsOf, decideClaim, decideRelease, overBudget, restatementOf } from "../../rules/budget.ts";
import type { Learned } from "../../rules/call-request.ts";
import type { Engine } from "../../runtime/engine.ts";
import type { Run } from "../../runtime/run.ts";
import type { BudgetState } from "../../state/budget.ts";
import type { Call, Reservation } from "../../state/call.ts";

// Each node that is added lets this many old ones be restated, so that restating keeps up.
const RESTATED_AT_ONCE = 2;
const seeks = new WeakMap<Writer<BudgetState>, Promise<void>>();

/** Reserves the call's amount in each of its budgets. If one has no room or cannot be reached, the call is refused. */
export async function reserve(run: Run, call: Call, authorization: Authorization): Promise<Learned> {
  const reserveIn = (claim: Claim) =>
    inBudget(run.engine, run.tenant, claim.hash, (draft) => {
      const decided = decideClaim(draft.state, run.runId, call, claim, draft);
      if (!decided || "left" in decided) return decided;
      return addTo(draft, decided);
    });
  // Every answer is awaited, so that no reservation lands after the release that a refusal leads to.
  const answers = await Promise.allSettled(claimsOf(authorization, run.tenant).map(reserveIn));
  const failure = answers.find((answer) => answer.status === "rejected");
  if (failure) {
    const reason = `A budget could not be checked: ${messageOf(failure.reason)}`;
    return { authorization: { ...authorization, verdict: "refused", commands: [], reason } };
  }
  const shortfalls = answers.flatMap((answer) => (answer.status === "fulfilled" && answer.value) || []);
  if (shortfalls.length === 0)
    return { reserved: { callId: call.id, serial: (call.reservation as Reservation).serial } };
  return { authorization: overBudget(authorization, run.tenant, shortfalls, (members) => run.payload(members)) };
}

/** Frees the amounts that the call's run has given up. Never throws: what is left keeps the run open for recovery. */
export async function releaseBudgets(run: Run, call: Call): Promise<void> {
  const { serial, budgets } = call.reservation as Reservation;
  const releaseIn = (hash: string) =>
    inBudget(run.engine, run.tenant, hash, (draft) => addTo(draft, decideRelease(draft.state, run.runId, call, draft)));
  try {
    await Promise.all(budgets.map(releaseIn));
    await run.transact((draft) => draft.apply({ kind: "RESERVATION_RELEASED", call: call.id, serial }));
  } catch {
    // Until then the amounts count, which errs on the safe side.
  }
}

/** Runs a transaction on a budget's stream, whose writer begins at the oldest record that still counts. */
export async function inBudget<Answer>(
  engine: Engine,
  tenant: string,
  hash: string,
  transaction: (draft: Draft<BudgetState>) => Answer,
): Promise<Answer> {
  const stream = budgetStream(tenant, hash);
  const writer = engine.budgetWriters.use(stream, () => new Writer(engine, stream, BUDGET_FOLD));
  if (!seeks.has(writer)) {
    const seeking = seekOldestCounting(engine.journal, stream).then((cursor) => {
      writer.replica.cursor = cursor;
    });
    seeks.set(writer, seeking);
    seeking.catch(() => seeks.delete(writer));
  }
  await seeks.get(writer);
  return writer.submit(transaction);
}

function addTo(draft: Draft<BudgetState>, command: Command | undefined): undefined {
  if (!command) return;
  draft.add(command);
  for (let restated = 0; restated < RESTATED_AT_ONCE; restated++) {
    const oldest = restatementOf(draft.state, draft);
    if (oldest) draft.add(oldest);
  }
}
