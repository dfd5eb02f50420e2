import type { Command } from "commander";
import { atDesk, type DeskOptions } from "../operator/desk.ts";
import { type RunPage, runPage } from "../operator/run-page.ts";
import { noRunsAdvice, type PageQuery } from "../operator/scan-runs.ts";
import { allTenantsOption, storeCommand } from "../store/store-options.ts";
import { wholeNumber } from "../terminal/option-values.ts";
import { type JsonOption, jsonOption, printJson, remark, table, timestamp } from "../terminal/print.ts";
import { reportUnreadable } from "../terminal/report-unreadable.ts";
import { runStatusWord } from "../text/run-status.ts";

export function runsCommand(): Command {
  return storeCommand("runs")
    .description("list runs, a page at a time, in the store's order")
    .addOption(allTenantsOption())
    .option("--open", "only runs with a call that is running, unknown, awaiting approval or due to start")
    .option("--limit <n>", "runs on a page, up to 1000", wholeNumber(1, 1_000), 50)
    .option("--cursor <cursor>", "where the page before ended")
    .addOption(jsonOption())
    .action((options: DeskOptions & JsonOption & PageQuery) =>
      atDesk(options, async (desk) => {
        const { open, cursor, limit } = options;
        const page = await runPage(desk, { open, cursor, limit });
        if (options.json) printJson(page);
        else if (page.runs.length > 0) console.log(tableOf(page, desk.tenant === undefined));
        else remark(cursor ? "No more runs." : open ? "No run is open." : noRunsAdvice(desk));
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
