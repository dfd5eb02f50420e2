import { loadAction } from "./action.ts";
import { look, type Sighting } from "./admission.ts";
import { askPolicy } from "./ask-policy.ts";
import type { BareOutcome } from "./outcome.ts";
import { outcomeOf } from "./outcome-of.ts";
import { pause } from "./pause.ts";
import { DRAINING, type Visit } from "./visit.ts";

/** Deals with a call that cannot start as it stands: answers for it, or clears what is in the way and looks again. */
export async function awaitTurn(
  visit: Visit,
  seen: Exclude<Sighting, { is: "startable" }>,
): Promise<BareOutcome | Sighting> {
  const { run, progress, signal } = visit;
  switch (seen.is) {
    case "turned-away":
      return seen.outcome;
    case "finished":
      return outcomeOf(visit, seen.call);
    case "blocked":
      return { status: "blocked", blockedBy: seen.blockedBy };
    case "unstored":
      progress.storedInput = await run.store(seen.proposal.payload);
      return look(visit);
    case "foreign": {
      const asker = { toolCallId: visit.arrival.toolCallId, principal: visit.principal, facts: visit.facts ?? "{}" };
      const { node, reason } = await askPolicy(run, await loadAction(run, seen.call), asker);
      if (node.decision === "deny" || node.decision === "unreachable") {
        return { status: "denied", reason, retryable: node.decision === "unreachable" };
      }
      progress.vettedFor = seen.call.id;
      return look(visit);
    }
    case "busy":
      if (run.engine.isDraining) return DRAINING;
      if (signal?.aborted)
        return { status: "in-progress", reason: "The caller stopped waiting. Ask again for the outcome." };
      if (run.now() >= progress.waitUntil) {
        return {
          status: "in-progress",
          reason: `Another write was still running after ${visit.waitMs} ms. Ask again later.`,
        };
      }
      await pause(run, progress.pauses++, progress.waitUntil, signal);
      return look(visit);
  }
}
