import { checkedTool, undoToolOf } from "../call/define-tool.ts";
import { handleCall } from "../call/loop.ts";
import { reconcile } from "../call/steps/reconcile.ts";
import { releaseBudgets } from "../call/steps/reserve.ts";
import { OncewardError } from "../errors/onceward-error.ts";
import type { Command } from "../format/node.ts";
import type { AttemptRef, Outcome } from "../ports/outcome.ts";
import type { Tool } from "../ports/tool.ts";
import { isReservationOrphaned, voidingOf } from "../rules/budget.ts";
import { checkStart, retryWindowOf } from "../rules/start.ts";
import { check } from "../runtime/option-checks.ts";
import type { Run, RunDraft } from "../runtime/run.ts";
import { awaitsChecks, type Call, hasDoubt, isDue, isInDoubt, mustRelease } from "../state/call.ts";
import { isLive, unknownAttempts } from "../state/liveness.ts";
import { findCall, oldestFirst } from "../state/run.ts";
import { carryUndoOn } from "./carry-undo.ts";

/** What recovery did in a run. */
export interface RunRecovery {
  /** Of the approved, cleared or provably retryable calls that it tried to start. */
  outcomes: Outcome[];
  /** The calls whose outcome it could not find out, each with the reason. */
  unresolved: { toolCallId: string; reason: string }[];
}

interface Survey {
  active: Call[];
  doubts: { call: Call; unknown: AttemptRef[] }[];
}

const EXPIRIES_AT_ONCE = 100;
/** How long an expired request stays on the pending list if nobody dismisses it. */
const EXPIRY_NOTICE_MS = 7 * 24 * 60 * 60 * 1000;

export const TOOLS = check("a list of tools", Array.isArray);

export function toolsByName(tools: readonly Tool[] = []): Map<string, Tool> {
  const byName = new Map<string, Tool>();
  for (const tool of tools.map(checkedTool).flatMap((tool) => [tool, undoToolOf(tool) ?? []].flat())) {
    if (byName.has(tool.name)) {
      throw new OncewardError("invalid-config", `Two tools are named ${JSON.stringify(tool.name)}. Pass one of them.`);
    }
    byName.set(tool.name, tool);
  }
  return byName;
}

/** Records expired approvals, reconciles what is unknown, starts what is due, oldest first, and carries an undo on. */
export async function moveRunOn(run: Run, tools: Map<string, Tool>, waitMs: number): Promise<RunRecovery> {
  let survey: Survey | undefined;
  while (!survey) survey = await run.transact(surveyAfterExpiries);
  const { active, doubts } = survey;

  for (const call of active.filter(mustRelease)) await releaseBudgets(run, call);

  const unresolved: RunRecovery["unresolved"] = [];
  for (const { call, unknown } of doubts) {
    const reason = unknown.length > 0 && (await reconcile(run, tools.get(call.tool), call, unknown));
    if (reason) unresolved.push({ toolCallId: call.id, reason });
  }

  const outcomes: Outcome[] = [];
  // A retry comes first, since nothing else can start until it has settled its doubt.
  for (const { id } of active.toSorted((first, second) => Number(hasDoubt(second)) - Number(hasDoubt(first)))) {
    const call = findCall(run.lastKnown, id);
    const tool = call && tools.get(call.tool);
    if (!call || !tool || call.undoes !== undefined) continue;
    const retryWindow = retryWindowOf(tool, run.engine);
    if ((!isDue(call) && !hasDoubt(call)) || awaitsChecks(call, tool.callerChecks)) continue;
    if (checkStart(run.lastKnown, call, run.view(), { retryWindow }).kind !== "free") continue;
    const { seal, principal } = call;
    outcomes.push(
      await handleCall(run, { origin: "recovery", tool, toolCallId: id, seal, principal, waitMs, retryWindow }),
    );
  }

  if (run.lastKnown.undo) outcomes.push(...(await carryUndoOn(run, tools, waitMs)));

  const isStillInDoubt = (id: string) => findCall(run.lastKnown, id)?.attempts.some(isInDoubt);
  return { outcomes, unresolved: unresolved.filter(({ toolCallId }) => isStillInDoubt(toolCallId)) };
}

/** Answers nothing if it has recorded as many expiries as surely fit in a record, and has to be asked again. */
function surveyAfterExpiries(draft: RunDraft): Survey | undefined {
  let expiries = 0;
  for (const call of oldestFirst(draft.state.active)) {
    const isOldNews = call.expiredUnseen && draft.view.now - (call.ending?.at ?? 0) >= EXPIRY_NOTICE_MS;
    const command: Command = isOldNews
      ? { kind: "CANCELLATION", call: call.id, actor: "onceward" }
      : { kind: "APPROVAL_EXPIRED", call: call.id };
    const voiding = isReservationOrphaned(call, draft.view) ? voidingOf(call) : [];
    const added = [command, ...voiding].filter((each) => draft.apply(each));
    if (added.length > 0 && ++expiries === EXPIRIES_AT_ONCE) return undefined;
  }
  const active = oldestFirst(draft.state.active);
  const idle = active.filter((call) => !isLive(call, draft.view));
  return { active, doubts: idle.map((call) => ({ call, unknown: unknownAttempts(call, draft.view) })) };
}
