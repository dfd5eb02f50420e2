import { isOncewardError } from "../../errors/onceward-error.ts";
import type { Payload } from "../../format/payload.ts";
import { keyStream } from "../../format/stream-name.ts";
import { KEY_FOLD } from "../../log/draft.ts";
import { Writer } from "../../log/writer.ts";
import { decideForKey, findingFor, type Holder, holderIn, type KeyFinding, mayEvict } from "../../rules/key.ts";
import type { Step } from "../../rules/next-step.ts";
import type { Engine } from "../../runtime/engine.ts";
import { Run } from "../../runtime/run.ts";
import type { Call } from "../../state/call.ts";
import { isSameCall, type KeyClaim, type KeyState } from "../../state/key.ts";
import { callsWithSeal } from "../../state/run.ts";

const MAX_HOLDERS_PASSED = 8;

/** Claims a call's business key, or only looks it up, passing over the holders that ended with no effect. */
export async function claimKey(
  run: Run,
  { stage, call }: Extract<Step, { stage: "claim-key" | "look-up-key" }>,
): Promise<KeyFinding> {
  const claims = stage === "claim-key";
  const writer = keyWriter(run.engine, run.tenant, call.key as string);
  const command = { kind: "KEY_CLAIM", holderRun: run.runId, holderCall: call.id, seal: call.seal } as const;
  const unopposed: KeyFinding = { callId: call.id, kind: claims ? "claimed" : "free" };
  let vacated: KeyClaim | undefined;
  let missing: KeyClaim | undefined;

  for (let passed = 0; passed < MAX_HOLDERS_PASSED; passed++) {
    const claim = await writer.submit((draft) => {
      if (!decideForKey(draft.state, command, vacated)) return draft.state;
      if (claims) draft.add(command);
      return undefined;
    });
    if (claim === undefined || isSameCall(claim, { runId: run.runId, toolCallId: call.id })) return unopposed;

    const holder = await findHolder(run, claim, claims ? run.runId : undefined);
    if (holder.kind === "unstarted" && !claims) return unopposed;
    if (holder.kind === "no-effect") vacated = claim;
    // Its run may have been pruned just now, in which case the key's stream has its outcome.
    else if (holder.kind === "missing" && !isSameCall(missing, claim)) missing = claim;
    else
      return findingFor(
        call,
        claim,
        holder,
        claim.seal === call.seal ? await copyResult(run, call, claim, holder) : undefined,
      );
  }
  return { callId: call.id, kind: "busy" };
}

export function keyWriter(engine: Engine, tenant: string, key: string): Writer<KeyState> {
  const stream = keyStream(tenant, key);
  return engine.keyWriters.use(stream, () => new Writer(engine, stream, KEY_FOLD));
}

/** Reads the holder's own run. Given the run that wants the key, it evicts a holder that has not used its claim. */
export async function findHolder({ engine, tenant }: Run, claim: KeyClaim, wantedBy?: string): Promise<Holder> {
  if (claim.outcome) return { kind: claim.outcome };
  const run = new Run(engine, tenant, claim.runId);
  const payload = run.note(
    `It did not start, and a call in the run ${JSON.stringify(wantedBy)} took its business key.`,
  );
  return run.transact((draft) => {
    if (wantedBy !== undefined && mayEvict(holderIn(draft.state, claim, draft.view), claim, draft.view)) {
      draft.apply({ kind: "CANCELLATION", call: claim.toolCallId, actor: "onceward", payload });
    }
    return holderIn(draft.state, claim, draft.view);
  });
}

/** Copied, so that this run can still replay it after the holder's run is pruned. */
async function copyResult(run: Run, call: Call, claim: KeyClaim, holder: Holder): Promise<Payload | undefined> {
  if (holder.kind !== "succeeded") return undefined;
  const earlierCopy = () =>
    callsWithSeal(run.lastKnown, call.seal).find(({ result }) => isSameCall(result?.holder, claim))?.result?.payload;
  const source = holder.result ?? earlierCopy();
  if (!source) return undefined;
  const from = holder.result ? new Run(run.engine, run.tenant, claim.runId) : run;
  const content = await loadUnlessPruned(from, source);
  if (!content) return undefined;
  const { result, gaps, editedArgs = (await loadUnlessPruned(from, holder.editedInput))?.args } = content;
  return run.store(
    run.payload({ result: JSON.stringify(result), gaps: JSON.stringify(gaps), editedArgs: JSON.stringify(editedArgs) }),
  );
}

/** The holder's run may have been pruned since it was read. */
async function loadUnlessPruned(run: Run, payload: Payload | undefined) {
  try {
    return await run.load(payload);
  } catch (error) {
    if (isOncewardError(error, "journal-corrupt") && (await run.transact(({ state }) => state.retention !== "whole")))
      return undefined;
    throw error;
  }
}
