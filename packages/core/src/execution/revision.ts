import { type Call, isOlderEdition, isUnstarted } from "../trajectory/call.ts";
import { type Action, digestAs, keyHashOf } from "./action.ts";
import { admit, type Sighting } from "./admission.ts";
import type { Tool } from "./tool.ts";
import type { Visit } from "./visit.ts";

export const NEWER_TOOL =
  "It is for a newer version of its tool. Recover it with that one, or have the agent ask again.";

/** Whether the call was sealed for another edition of the tool. A key that it already has is never changed. */
export function needsRevision(tool: Tool, call: Call): boolean {
  const gainsKey = tool.key !== undefined && call.key === undefined;
  return isUnstarted(call) && (tool.version !== call.version || tool.effect !== call.effect || gainsKey);
}

/** Gives the call the digest that it would have now, which voids an approval of the old one. */
export function revise(visit: Visit, action: Action): Promise<Sighting> {
  const { run, tool } = visit;
  const digest = digestAs(tool, run, action);
  const key = action.call.key ?? keyHashOf(run, tool, action);
  return run.transact((draft) => {
    const call = draft.call(action.call.id);
    if (needsRevision(tool, call) && !(visit.byRecovery && isOlderEdition(tool, call))) {
      draft.apply({
        kind: "REVISION",
        call: call.id,
        version: tool.version,
        effect: tool.effect,
        digest,
        key: call.key ?? key,
      });
    }
    return admit(draft, visit);
  });
}
