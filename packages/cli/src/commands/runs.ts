import { noRunsAdvice, type PageQuery, type RunPage, runPage } from "@onceward-dev/operator";
import { runStatusWord } from "@onceward-dev/operator/text";
import type { Command } from "commander";
import { allTenantsOption, storeCommand } from "../store/store-options.ts";
import { type ContextOptions, withContext } from "../store/with-context.ts";
import { wholeNumber } from "../terminal/option-values.ts";
import { type JsonOption, jsonOption, printJson, remark, table, timestamp } from "../terminal/print.ts";
import { reportUnreadable } from "../terminal/report-unreadable.ts";

export function runsCommand(): Command {
  return storeCommand("runs")
    .description("list runs, a page at a time, in the store's order")
    .addOption(allTenantsOption())
    .option("--open", "only runs with a call that is running, unknown, awaiting approval or due to start")
    .option("--limit <n>", "runs on a page, up to 1000", wholeNumber(1, 1_000), 50)
    .option("--cursor <cursor>", "where the page before ended")
    .addOption(jsonOption())
    .action((options: ContextOptions & JsonOption & PageQuery) =>
      withContext(options, async (context) => {
        const { open, cursor, limit } = options;
        const page = await runPage(context, { open, cursor, limit });
        if (options.json) printJson(page);
        else if (page.runs.length > 0) console.log(tableOf(page, context.tenant === undefined));
        else remark(cursor ? "No more runs." : open ? "No run is open." : noRunsAdvice(context));
        if (page.cursor && !options.json) remark(`For the next page, add: --cursor ${page.cursor}`);
        reportUnreadable(page.runs.filter((run) => "error" in run));
      }),
    );
}

function tableOf({ runs }: RunPage, withTenant: boolean): string {
  const rows = runs.map((run) => {
    if ("error" in run) return [run.tenant, run.runId, "unreadable"];
    const updated = run.updatedAt === undefined ? "" : timestamp(run.updatedAt);
    return [run.tenant, run.runId, runStatusWord(run), String(run.calls), String(run.duplicates), updated];
  });
  const heading = ["TENANT", "RUN", "STATUS", "CALLS", "DUPLICATES", "UPDATED"];
  return table([heading, ...rows].map((row) => row.slice(withTenant ? 0 : 1)));
}
