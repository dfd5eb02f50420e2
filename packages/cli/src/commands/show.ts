import type { CallTimeline } from "@onceward-dev/operator";
import { lastCalls, oneCall, type RunTimeline, reviewCall, runTimeline } from "@onceward-dev/operator";
import { callStatusWord, runStatusWord, standingOf, undoWords } from "@onceward-dev/operator/text";
import type { Command } from "commander";
import { type StoreOptions, storeCommand } from "../store/store-options.ts";
import { inRun } from "../store/with-context.ts";
import { remarkOnOmittedStore } from "../terminal/command-line.ts";
import { describeCall } from "../terminal/describe-call.ts";
import { wholeNumber } from "../terminal/option-values.ts";
import { fields, type JsonOption, jsonOption, printJson, safe, styled, table, timestamp } from "../terminal/print.ts";
import { remedyFor } from "../terminal/remedy.ts";

export function showCommand(): Command {
  return storeCommand("show")
    .description("show a run's timeline, or one call with its arguments and result")
    .argument("<run>", "the run's id")
    .argument("[call]", "a call's id")
    .option("--last <n>", "only the last n calls, and any that cannot go on by itself", wholeNumber(1))
    .addOption(jsonOption())
    .action((runId: string, callId: string | undefined, options: StoreOptions & JsonOption & { last?: number }, from) =>
      inRun(options, runId, async (run) => {
        const review = callId === undefined ? undefined : await reviewCall(run, callId);
        const timeline = await runTimeline(run, review ? oneCall(review.toolCallId) : lastCalls(options.last));
        if (options.json) return printJson(review ? { ...timeline.calls[0], ...review } : timeline);

        console.log(review ? describeCall(review) : describeRun(timeline));
        for (const call of timeline.calls) {
          console.log(`\n${describeMoments(call)}`);
          if (call.need || call.undone || call.appliedTwice || call.status === "unstarted")
            console.log(safe`  ${standingOf(call)}`);
          if (call.need) console.log(`  ${styled("bold", remedyFor(from, call.need))}`);
        }
        if (timeline.calls.some(({ need }) => need)) remarkOnOmittedStore(from);
      }),
    );
}

function describeRun(run: RunTimeline): string {
  const { totalCalls, calls, steps, undo } = run;
  return fields({
    Run: run.runId,
    Tenant: run.tenant,
    Status: runStatusWord(run),
    Calls: calls.length < totalCalls ? `${totalCalls}, of which ${calls.length} shown` : String(totalCalls),
    "Model steps": steps > 0 ? String(steps) : undefined,
    Undo: undo && `${undo.id}, asked for by ${undo.actor}. ${undoWords(undo.status)}`,
    Head: run.head ?? undefined,
  });
}

function describeMoments(call: CallTimeline): string {
  const { tool, toolCallId, moments } = call;
  const rows = moments.map(({ at, text, note }) => [timestamp(at), note ? `${text}: ${note}` : text]);
  return `${styled("bold", safe`${tool}`)}  ${safe`${toolCallId}  ${callStatusWord(call)}`}\n${table(rows, "  ")}`;
}
