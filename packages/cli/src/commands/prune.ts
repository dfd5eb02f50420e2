import { OncewardError, type RunRef } from "@onceward/core";
import { eraseRuns } from "@onceward/search";
import { noRunsAdvice } from "@onceward-dev/operator";
import { count } from "@onceward-dev/operator/text";
import { type Command, InvalidArgumentError } from "commander";
import { ExitCode } from "../exit-code.ts";
import { allTenantsOption, storeCommand } from "../store/store-options.ts";
import { type ContextOptions, withContext } from "../store/with-context.ts";
import { age } from "../terminal/option-values.ts";
import { type JsonOption, jsonOption, printJson, remark, table } from "../terminal/print.ts";
import { withProgress } from "../terminal/progress.ts";
import { reportUnreadable } from "../terminal/report-unreadable.ts";

const MAX_NAMED = 20;
const WHY_KEPT = {
  open: "it has a call that is not settled. Resolve or cancel that, and prune again",
  missing: "the tenant has no such run. Check the id and --tenant",
  recent: "it was written too recently. Prune again later",
};

type Options = ContextOptions & JsonOption & { olderThan?: number; principal?: string; dryRun: boolean };

function checkChoice(runIds: string[], { olderThan, principal, allTenants }: Options): void {
  if (runIds.length === 0 && olderThan === undefined && principal === undefined) {
    throw new OncewardError("invalid-request", "Say what to prune: --older-than <age>, --principal <name> or run ids.");
  }
  if (runIds.length > 0 && allTenants) {
    throw new OncewardError("invalid-request", "A run id names a run of one tenant. Give --tenant, not --all-tenants.");
  }
}

function once(name: string, earlier: string | undefined): string {
  if (earlier === undefined) return name;
  throw new InvalidArgumentError("Prune one principal at a time.");
}

export function pruneCommand(): Command {
  return storeCommand("prune")
    .description("drop the history of runs that are not open, for good: idle ones, named ones or one principal's")
    .argument("[runs...]", "only these runs")
    .addOption(allTenantsOption())
    .option("--principal <name>", "only runs with a call for this principal", once)
    .option("--older-than <age>", "how long a run must have been idle, as in 12h, 90d or 4w", age)
    .option("--dry-run", "say what would be pruned, and change nothing", false)
    .addOption(jsonOption())
    .action((runIds: string[], options: Options) => {
      checkChoice(runIds, options);
      return withContext(options, async (context) => {
        const { olderThan: olderThanMs, principal, dryRun, json } = options;
        const runs: RunRef[] = [];
        const { examined, pruned, failures, kept } = await withProgress("Examined", "run", (tick) =>
          eraseRuns(context.runtime, {
            runIds: runIds.length > 0 ? runIds : undefined,
            principal,
            olderThanMs,
            dryRun,
            tenant: context.tenant,
            onRun({ pruned: isPruned, ...run }) {
              if (isPruned && (json || runs.length < MAX_NAMED)) runs.push(run);
              tick();
            },
          }),
        );
        const failed = failures.map(({ error: { code, message }, ...run }) => ({ ...run, error: { code, message } }));

        if (json) printJson({ dryRun, examined, pruned, runs, kept, failures: failed });
        else {
          console.log(
            `${dryRun ? "Would prune" : "Pruned"} ${pruned.toLocaleString("en")} of ${count(examined, "run")}.`,
          );
          const rows = runs.map(({ tenant, runId }) => (options.allTenants ? [tenant, runId] : [runId]));
          if (pruned > 0) console.log(table(rows, "  "));
          if (pruned > runs.length) console.log(`  and ${count(pruned - runs.length, "more run")}`);
        }
        if (examined === 0) remark(noRunsAdvice(context));
        else if (principal !== undefined && pruned + failed.length === 0 && !kept?.length) {
          remark(`No run that is left has a call for ${JSON.stringify(principal)}. The name must match exactly.`);
        }
        for (const { runId, why } of kept ?? []) {
          if (!json) remark(`The run ${JSON.stringify(runId)} was not pruned: ${WHY_KEPT[why]}.`);
          if (why !== "recent" || olderThanMs === undefined) process.exitCode = ExitCode.refused;
        }
        reportUnreadable(failed);
      });
    });
}
