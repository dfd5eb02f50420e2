import { randomUUID } from "node:crypto";
import {
  inspect,
  inspectCall,
  inspectUndo,
  OncewardError,
  type Trajectory,
  type Undoing,
  type UndoneCall,
  undoRun,
} from "@onceward/core";
import { clip } from "@onceward-dev/operator/text";
import type { Command } from "commander";
import { ExitCode } from "../exit-code.ts";
import { actorOption, actorOrUser } from "../keys/actor.ts";
import { type StoreOptions, storeCommand } from "../store/store-options.ts";
import { inRun } from "../store/with-context.ts";
import { confirm } from "../terminal/confirm.ts";
import { type JsonOption, jsonOption, printJson, remark, safe, table } from "../terminal/print.ts";
import { loadToolsModule } from "../watch/tools-module.ts";

type Options = StoreOptions &
  JsonOption & { tools?: string; id?: string; actor?: string; yes?: boolean; dryRun?: boolean };

const PREVIEW_LENGTH = 60;
const NEXT: Record<Undoing["status"], string> = {
  waiting: "is recorded. A worker that has the tools carries it out, and `onceward pending` shows it until then",
  undone: "has ended, with nothing left to undo",
  stopped: "has stopped. `onceward pending` says why",
};

export function undoCommand(): Command {
  return storeCommand("undo")
    .description("show what undoing a run's writes would do, confirm, and record the request for a worker")
    .argument("<run>", "the run's id")
    .argument("[calls...]", "only these calls")
    .option("--tools <module>", "the module that workers use, to tell which calls have an undo; it runs none of them")
    .option("--id <name>", "names the request, so that a script can repeat it; default: a random one")
    .addOption(actorOption("your user name"))
    .option("--dry-run", "show the plan, and record nothing")
    .option("--yes", "record the request without asking")
    .addOption(jsonOption())
    .action(async (runId: string, named: string[], options: Options) => {
      await inRun(options, runId, (run) => undo(run, named.length > 0 ? named : undefined, options));
      // The tools' module may hold connections of its own, which would keep the process alive.
      if (options.tools !== undefined) process.stdout.write("", () => process.exit());
    });
}

async function undo(run: Trajectory, toolCallIds: string[] | undefined, options: Options): Promise<void> {
  const { tools } = options.tools === undefined ? {} : await loadToolsModule(options.tools);
  const { head } = await inspect(run);
  if (head === null) {
    throw new OncewardError("unknown-call", `There is no run ${JSON.stringify(run.runId)}. Check the id and --tenant.`);
  }
  const plan = await inspectUndo(run, { id: options.id, tools, toolCallIds });
  const rows = await Promise.all(plan.calls.map((call) => rowOf(run, call, tools !== undefined)));
  const text = rows.length > 0 ? table(rows, "  ") : "  The run has no write with an effect.";
  if (options.dryRun) return options.json ? printJson(plan) : console.log(text);

  // Beside the question, where redirecting the answer cannot hide it.
  console.error(`In this order:\n${text}\n`);
  if (plan.id === undefined && !options.yes && !(await confirmed(run, head))) {
    remark("Nothing was recorded.");
    process.exitCode = ExitCode.refused;
    return;
  }
  const id = plan.id ?? options.id ?? randomUUID();
  // With no tools this process only records the request. It has neither the workers' policy nor their credentials.
  const { status, calls } =
    plan.id !== undefined && !toolCallIds
      ? plan
      : await undoRun(run, { id, actor: actorOrUser(options.actor), tools: [], toolCallIds });
  if (options.json) printJson({ id, status, calls });
  else console.log(safe`The undo request ${id} ${NEXT[status]}.`);
  if (status === "stopped") process.exitCode = ExitCode.refused;
}

async function rowOf(run: Trajectory, call: UndoneCall, knowsTools: boolean): Promise<string[]> {
  const { args } = await inspectCall(run, call.toolCallId);
  const words = {
    pending: knowsTools ? "undo" : "undo, if its tool has one",
    kept: call.duplicateOf
      ? `keep: its effect is ${call.duplicateOf.runId}/${call.duplicateOf.toolCallId}'s`
      : "keep: it has no undo",
    cancelled: "cancel: it has not started",
    undone: "undone already",
    stopped: `stopped: ${call.reason ?? "by an operator"}`,
  };
  return [call.toolCallId, call.tool, clip(JSON.stringify(args), PREVIEW_LENGTH), words[call.status]];
}

async function confirmed(run: Trajectory, head: string): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) {
    throw new OncewardError(
      "invalid-request",
      "Nothing was recorded, as there is no terminal to confirm on. Review the plan, and add --yes.",
    );
  }
  if (!(await confirm(safe`Undo these calls of ${run.runId}?`, "go on"))) return false;
  // A request covers every write so far, so one made while the question stood would be undone unseen.
  if ((await inspect(run)).head === head) return true;
  throw new OncewardError(
    "conflict",
    "Nothing was recorded, as the run has changed meanwhile. Run this again to see the new plan.",
  );
}
