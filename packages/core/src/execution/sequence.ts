import { type Call, isOlderEdition } from "../trajectory/call.ts";
import { type Action, loadAction } from "./action.ts";
import type { Sighting } from "./admission.ts";
import { runAttempt } from "./attempt.ts";
import { awaitTurn } from "./await-turn.ts";
import { claimKey } from "./business-key.ts";
import { enterGate, GatePass } from "./gate-pass.ts";
import type { BareOutcome } from "./outcome.ts";
import { NEWER_TOOL, needsRevision, revise } from "./revision.ts";
import { authorize, withhold } from "./ruling.ts";
import { start } from "./start.ts";
import { DRAINING, type Visit } from "./visit.ts";

/**
 * The order of a call, once it is validated and sealed: policy, approval, gate lease, key claim, start, tool,
 * observation, release. Any step may end the visit with an outcome, or send it round again with a newer sighting.
 */
export async function advance(visit: Visit, seen: Sighting): Promise<BareOutcome | Sighting> {
  if (seen.is !== "startable") return awaitTurn(visit, seen);
  if (visit.run.engine.isDraining) return DRAINING;
  if (visit.byRecovery && isOlderEdition(visit.tool, seen.call)) return { status: "in-progress", reason: NEWER_TOOL };
  const action = ownAction(visit, seen.call) ?? (await loadAction(visit.run, seen.call));
  if (needsRevision(visit.tool, action.call)) return revise(visit, action);

  let ruling = await authorize(visit, action);
  if (ruling.is === "refused") return withhold(visit, ruling);
  if (ruling.is === "needs-approval") return (await claimKey(visit, ruling)) ?? withhold(visit, ruling);
  if (visit.stopsBeforeStart) return { status: "in-progress", reason: "The call has not been started." };

  const gate = visit.tool.concurrency && (await enterGate(visit, action));
  if (gate && !(gate instanceof GatePass)) return gate;
  try {
    if (gate || action.call.key !== undefined) {
      const deferred = await claimKey(visit, ruling);
      if (deferred) return deferred;
      // After any wait, policy is asked again.
      ruling = await authorize(visit, action);
      if (ruling.is !== "granted") return await withhold(visit, ruling);
    }
    const started = await start(visit, ruling);
    return started.is === "started" ? await runAttempt(visit, started, gate) : started;
  } finally {
    if (gate) await gate.release();
  }
}

/** What this visit sealed itself needs no loading and no checking. */
function ownAction({ proposal }: Visit, call: Call): Action | undefined {
  const isOwn = call.input.hash === proposal?.payload.hash && call.digest === proposal.digest;
  return isOwn ? { call, input: proposal.payload.line } : undefined;
}
