import { pruneRuns, type RunRef } from "@onceward/core";
import { noRunsAdvice } from "@onceward-dev/operator";
import { count } from "@onceward-dev/operator/text";
import type { Command } from "commander";
import { allTenantsOption, storeCommand } from "../store/store-options.ts";
import { type ContextOptions, withContext } from "../store/with-context.ts";
import { age } from "../terminal/option-values.ts";
import { type JsonOption, jsonOption, printJson, remark, table } from "../terminal/print.ts";
import { withProgress } from "../terminal/progress.ts";
import { reportUnreadable } from "../terminal/report-unreadable.ts";

const MAX_NAMED = 20;

export function pruneCommand(): Command {
  return storeCommand("prune")
    .description("drop the history of idle runs that are not open, for good")
    .addOption(allTenantsOption())
    .requiredOption("--older-than <age>", "how long a run must have been idle, as in 12h, 90d or 4w", age)
    .option("--dry-run", "say what would be pruned, and change nothing", false)
    .addOption(jsonOption())
    .action((options: ContextOptions & JsonOption & { olderThan: number; dryRun: boolean }) =>
      withContext(options, async (context) => {
        const { olderThan: olderThanMs, dryRun, json } = options;
        const runs: RunRef[] = [];
        const { examined, pruned, failures } = await withProgress("Examined", "run", (tick) =>
          pruneRuns(context.runtime, {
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

        if (json) printJson({ dryRun, examined, pruned, runs, failures: failed });
        else {
          console.log(
            `${dryRun ? "Would prune" : "Pruned"} ${pruned.toLocaleString("en")} of ${count(examined, "run")}.`,
          );
          const rows = runs.map(({ tenant, runId }) => (options.allTenants ? [tenant, runId] : [runId]));
          if (pruned > 0) console.log(table(rows, "  "));
          if (pruned > runs.length) console.log(`  and ${count(pruned - runs.length, "more run")}`);
        }
        if (examined === 0) remark(noRunsAdvice(context));
        reportUnreadable(failed);
      }),
    );
}
