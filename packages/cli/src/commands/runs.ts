import { RUN_STATUSES, type RunQuery, searchRuns } from "@onceward/search";
import { noRunsAdvice, type OperatorContext, type PageQuery, type RunPage, runPage } from "@onceward-dev/operator";
import { runStatusWord } from "@onceward-dev/operator/text";
import { type Command, Option } from "commander";
import { allTenantsOption, storeCommand } from "../store/store-options.ts";
import { type ContextOptions, withContext } from "../store/with-context.ts";
import { wholeNumber } from "../terminal/option-values.ts";
import { type JsonOption, jsonOption, printJson, remark, table, timestamp } from "../terminal/print.ts";
import { withProgress } from "../terminal/progress.ts";
import { reportSearch } from "../terminal/report-search.ts";
import { reportUnreadable } from "../terminal/report-unreadable.ts";
import { anyOf, moment, repeated } from "../terminal/search-options.ts";

type Options = ContextOptions & JsonOption & PageQuery & Omit<RunQuery, "tenant"> & { newest?: boolean };

const filter = (flags: string, description: string) =>
  new Option(flags, description).implies({ newest: true }).conflicts("open");

export function runsCommand(): Command {
  return storeCommand("runs")
    .description("list runs, a page at a time: in the store's order or, with --newest or a filter, newest first")
    .addOption(allTenantsOption())
    .option("--open", "only runs with a call that is running, unknown, awaiting approval or due to start")
    .addOption(filter("--newest", "the last written first, with pages that lead both ways"))
    .addOption(filter("--status <status>", `any of ${RUN_STATUSES.join(", ")}`).argParser(anyOf(RUN_STATUSES)))
    .addOption(filter("--text <text>", "part of a run id, in any letter case"))
    .addOption(filter("--principal <name>", "with a call for this principal; may be repeated").argParser(repeated))
    .addOption(filter("--since <time>", "last written at or after this, as in 12h or 2027-03-01").argParser(moment))
    .addOption(filter("--until <time>", "last written before this").argParser(moment))
    .option("--limit <n>", "runs on a page, up to 1000", wholeNumber(1, 1_000), 50)
    .option("--cursor <cursor>", "where the page before ended")
    .addOption(jsonOption())
    .action((options: Options) =>
      withContext(options, (context) => (options.newest ? listNewest : listInStoreOrder)(context, options)),
    );
}

/** Reads only the runs on the page, whatever the store. */
async function listInStoreOrder(context: OperatorContext, { open, cursor, limit, json }: Options): Promise<void> {
  const page = await runPage(context, { open, cursor, limit });
  if (json) printJson(page);
  else if (page.runs.length > 0) console.log(tableOf(page, context.tenant === undefined));
  else remark(cursor ? "No more runs." : open ? "No run is open." : noRunsAdvice(context));
  if (page.cursor && !json) remark(`For the next page, add: --cursor ${page.cursor}`);
  reportUnreadable(page.runs.filter((run) => "error" in run));
}

async function listNewest({ runtime, tenant }: OperatorContext, options: Options): Promise<void> {
  const { status, text, principal, since, until, limit, cursor, json } = options;
  const query = { tenant, status, text, principal, since, until, limit, cursor };
  const found = await withProgress("Read", "run", (onProgress) => searchRuns(runtime, { ...query, onProgress }));
  if (json) printJson(found);
  else if (found.runs.length > 0) console.log(tableOf(found, tenant === undefined));
  else remark(cursor ? "No more runs." : "No run matches.");
  reportSearch(found, found.runs.length, json);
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
