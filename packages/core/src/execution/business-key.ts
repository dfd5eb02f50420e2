import { KEY_FOLD } from "../journal/folds.ts";
import { keyStream } from "../journal/stream-name.ts";
import { Writer } from "../journal/writer.ts";
import { isSameCall, type KeyClaim } from "../trajectory/key-state.ts";
import type { Command } from "../trajectory/node.ts";
import { admit, type Sighting } from "./admission.ts";
import { type Holder, holderOf } from "./key-holder.ts";
import type { BareOutcome } from "./outcome.ts";
import { applyRuling, type Ruling } from "./ruling.ts";
import type { Visit } from "./visit.ts";

const MAX_HOLDERS_PASSED = 8;

/**
 * Claims the call's business key, and answers nothing if the call may go on. Otherwise the call defers to the holder.
 * A call that still needs approval only looks, so that nobody is asked to approve what has already happened.
 */
export async function claimKey(visit: Visit, ruling: Ruling): Promise<BareOutcome | Sighting | undefined> {
  const { run } = visit;
  const { call } = ruling.action;
  if (call.key === undefined) return undefined;
  const claims = ruling.is === "granted";
  const self = { runId: run.id, toolCallId: call.id };
  const writer = new Writer(run.engine, keyStream(run.tenant, call.key), KEY_FOLD);
  let vacated: KeyClaim | undefined;
  let missing: KeyClaim | undefined;

  for (let passed = 0; passed < MAX_HOLDERS_PASSED; passed++) {
    const claim = await writer.submit((draft) => {
      const isFree = draft.state === undefined || isSameCall(vacated, draft.state);
      if (!isFree) return draft.state;
      if (claims)
        draft.add({ at: draft.now, kind: "KEY_CLAIM", holderRun: run.id, holderCall: call.id, seal: call.seal });
      return undefined;
    });
    if (claim === undefined || isSameCall(claim, self)) return undefined;

    const holder = await holderOf(run, claim, claims);
    if (holder.is === "unstarted" && !claims) return undefined;
    if (holder.is === "no-effect") vacated = claim;
    // Its run may have been pruned just now, in which case the key's stream has its outcome.
    else if (holder.is === "missing" && !isSameCall(missing, claim)) missing = claim;
    else return deferTo(visit, ruling, claim, holder);
  }
  return { is: "busy", call };
}

async function deferTo(visit: Visit, ruling: Ruling, claim: KeyClaim, holder: Holder): Promise<BareOutcome | Sighting> {
  const { run } = visit;
  const { call } = ruling.action;
  const ids = { call: call.id, holderRun: claim.runId, holderCall: claim.toolCallId };
  const end = (command: Command) =>
    run.transact((draft) => {
      if (applyRuling(draft, visit, ruling).stands) draft.apply(command);
      return admit(draft, visit);
    });

  if (holder.is === "missing") {
    return { status: "blocked", blockedBy: [{ runId: claim.runId, toolCallId: claim.toolCallId, attempt: 0 }] };
  }
  if (claim.seal !== call.seal) return end({ kind: "KEY_CONFLICT", ...ids });
  if (holder.is === "unknown") return { status: "blocked", blockedBy: holder.blockedBy };
  if (holder.is === "abandoned") return end({ kind: "KEY_ABANDONED", ...ids });
  if (holder.is !== "succeeded") return { is: "busy", call };
  if (!holder.load) return end({ kind: "KEY_REPLAY", ...ids, omitted: true });
  // Copied, so that this run can still replay it after the holder's run is pruned.
  const { result, gaps } = await holder.load();
  const copy = run.payload({ result: JSON.stringify(result), gaps: JSON.stringify(gaps) });
  return end({ kind: "KEY_REPLAY", ...ids, payload: await run.store(copy) });
}
