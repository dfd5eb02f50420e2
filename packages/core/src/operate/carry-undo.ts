import { handleCall } from "../call/loop.ts";
import { propose, type SealedArguments, sealArguments } from "../call/proposal.ts";
import { loadInput } from "../call/steps/load-input.ts";
import { pause } from "../call/steps/wait.ts";
import { argsOf, parseInput } from "../format/digest.ts";
import { failureOf } from "../format/payload.ts";
import { sha256 } from "../format/sha256.ts";
import type { Outcome } from "../ports/outcome.ts";
import type { Tool } from "../ports/tool.ts";
import { isOlderEdition } from "../rules/revision.ts";
import { nextUndoStep, type UndoStep } from "../rules/undo.ts";
import type { Run } from "../runtime/run.ts";
import { type Call, hasAutomaticAttemptsLeft, isFinished, phaseOf } from "../state/call.ts";
import { findCall, type UndoRequest } from "../state/run.ts";
import { undoName } from "../state/undo.ts";

/** Does what `nextUndoStep` says until the run's undo request ends or has to wait. Returns its undos' outcomes. */
export async function carryUndoOn(run: Run, tools: Map<string, Tool>, waitMs: number): Promise<Outcome[]> {
  function hasUndo(call: Call): boolean | undefined {
    const tool = tools.get(call.tool);
    // The newer version may have an undo, so an older worker must not pass the call over.
    return tool?.undo ? true : tool && !isOlderEdition(tool, call) ? false : undefined;
  }
  const outcomes: Outcome[] = [];
  let waitUntil = run.now() + waitMs;

  for (let pauses = 0; !run.engine.isDraining; ) {
    const next = await run.transact((draft) => {
      const request = draft.state.undo;
      const step = request && nextUndoStep(draft.state, request, draft.view, hasUndo);
      if (!step || !("commands" in step)) return step && { step, request };
      return step.commands.filter((command) => draft.apply(command)).length > 0 ? { step, request } : undefined;
    });
    if (!next) break;
    const { step, request } = next;
    if (step.stage === "finish") break;
    if (step.stage === "stop" && !(await stopAt(run, request, step.call, step.reason))) break;
    if (step.stage === "wait") {
      if (!step.isBusy || run.now() >= waitUntil) break;
      await pause(run, pauses++, waitUntil);
    }
    if (step.stage !== "undo") continue;

    const tool = tools.get(undoName(step.call.tool));
    if (!tool || (step.undo && !mayStartUnasked(step.undo))) break;
    const outcome = await runUndo(run, tool, request, step, waitMs);
    outcomes.push(outcome);
    const undo = findCall(run.lastKnown, outcome.toolCallId);
    if (!undo && outcome.status === "failed") await stopAt(run, request, step.call, outcome.error.message);
    if (!undo || !isFinished(undo) || undo.undoes !== step.call.id) break;
    waitUntil = run.now() + waitMs;
  }
  return outcomes;
}

const mayStartUnasked = (undo: Call) => hasAutomaticAttemptsLeft(undo) && phaseOf(undo) !== "awaiting-approval";

function stopAt(run: Run, request: UndoRequest, call: Call, reason: string): Promise<boolean> {
  const payload = run.note(reason);
  return run.transact((draft) => draft.apply({ kind: "UNDO_STOPPED", call: call.id, request: request.id, payload }));
}

/** An undo acts for the principal of the call that it takes back, with that call's facts. */
async function runUndo(
  run: Run,
  tool: Tool,
  { id }: UndoRequest,
  { call, undo }: Extract<UndoStep, { stage: "undo" }>,
  waitMs: number,
): Promise<Outcome> {
  const { principal } = call;
  const request = { origin: "recovery", tool, principal, waitMs, repeat: true, undoes: call.id } as const;
  if (undo) return handleCall(run, { ...request, toolCallId: undo.id, seal: undo.seal });

  // The same for every worker, so that two who carry the request on make one undo.
  const toolCallId = `undo-${sha256(JSON.stringify([id, call.id])).slice(0, 20)}`;
  const input = parseInput(await loadInput(run, call));
  const { result } = await run.load(call.result?.payload);
  let args: SealedArguments;
  try {
    args = sealArguments(run, tool.name, {
      toolCallId: call.id,
      args: argsOf(input),
      ...(result !== undefined && { result }),
    });
  } catch (error) {
    return { status: "failed", error: failureOf("invalid-arguments", error), toolCallId };
  }
  const proposal = propose(run, tool, args, { toolCallId, principal, facts: JSON.stringify(input.facts) });
  return handleCall(run, { ...request, toolCallId, seal: args.seal, proposal });
}
