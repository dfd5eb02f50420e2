import { OncewardError } from "../errors/onceward-error.ts";
import { checkedTool } from "../execution/define-tool.ts";
import type { Outcome } from "../execution/outcome.ts";
import { runVisit } from "../execution/run-visit.ts";
import type { Tool } from "../execution/tool.ts";
import { permitFor, revisit, type Visit } from "../execution/visit.ts";
import { check } from "../runtime/option-checks.ts";
import type { Run } from "../runtime/run.ts";
import type { RunDraft } from "../runtime/run-draft.ts";
import { type Call, hasDoubt, isDue } from "../trajectory/call.ts";
import { type AttemptRef, isLive, unknownAttempts } from "../trajectory/liveness.ts";
import type { Command } from "../trajectory/node.ts";
import { findCall } from "../trajectory/run-state.ts";
import { standingOf } from "../trajectory/standing.ts";
import { reconcile } from "./reconcile.ts";

/** What recovery did in a run. */
export interface Mending {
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
  for (const tool of tools.map(checkedTool)) {
    if (byName.has(tool.name)) {
      throw new OncewardError("invalid-config", `Two tools are named ${JSON.stringify(tool.name)}. Pass one of them.`);
    }
    byName.set(tool.name, tool);
  }
  return byName;
}

/** Records expired approvals, reconciles what is unknown, and then starts what is due, oldest first. */
export async function mendRun(run: Run, tools: Map<string, Tool>, waitMs: number): Promise<Mending> {
  let survey: Survey | undefined;
  while (!survey) survey = await run.transact(surveyAfterExpiries);
  const { active, doubts } = survey;

  const unresolved: Mending["unresolved"] = [];
  for (const { call, unknown } of doubts) {
    const reason = unknown.length > 0 && (await reconcile(run, tools.get(call.tool), call, unknown));
    if (reason) unresolved.push({ toolCallId: call.id, reason });
  }

  const outcomes: Outcome[] = [];
  // A retry comes first, since nothing else can start until it has settled its doubt.
  for (const { id } of active.toSorted((first, second) => Number(hasDoubt(second)) - Number(hasDoubt(first)))) {
    const call = findCall(run.lastKnown, id);
    const tool = call && tools.get(call.tool);
    if (!call || !tool) continue;
    const visit = revisit(run, tool, call, { principal: call.principal, waitMs, resultKind: "OBSERVATION" });
    if (isWorthStarting(visit, call)) outcomes.push(await runVisit({ ...visit, byRecovery: true }));
  }

  const isStillInDoubt = (id: string) => run.lastKnown.active.some((call) => call.id === id && hasDoubt(call));
  return { outcomes, unresolved: unresolved.filter(({ toolCallId }) => isStillInDoubt(toolCallId)) };
}

/** Answers nothing if it has recorded as many expiries as surely fit in a record, and has to be asked again. */
function surveyAfterExpiries(draft: RunDraft): Survey | undefined {
  let expiries = 0;
  for (const call of draft.state.active) {
    const isOldNews = call.expiredUnseen && draft.view.now - (call.ending?.at ?? 0) >= EXPIRY_NOTICE_MS;
    const command: Command = isOldNews
      ? { kind: "CANCELLATION", call: call.id, actor: "onceward" }
      : { kind: "APPROVAL_EXPIRED", call: call.id };
    if (draft.apply(command) && ++expiries === EXPIRIES_AT_ONCE) return undefined;
  }
  const active = draft.state.active.toSorted((first, second) => first.index - second.index);
  const idle = active.filter((call) => !isLive(call, draft.view));
  return { active, doubts: idle.map((call) => ({ call, unknown: unknownAttempts(call, draft.view) })) };
}

function isWorthStarting(visit: Visit, call: Call): boolean {
  const { run } = visit;
  if (!isDue(call) && !hasDoubt(call)) return false;
  return standingOf(run.lastKnown, call, run.view(), permitFor(visit)).is === "startable";
}
