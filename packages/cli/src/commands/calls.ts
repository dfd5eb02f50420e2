import { CALL_STATUSES, type CallQuery, type FoundCall, searchCalls } from "@onceward/search";
import { doubtAboutQuiet } from "@onceward-dev/operator";
import { callStatusWord } from "@onceward-dev/operator/text";
import type { Command } from "commander";
import { allTenantsOption, storeCommand } from "../store/store-options.ts";
import { type ContextOptions, withContext } from "../store/with-context.ts";
import { wholeNumber } from "../terminal/option-values.ts";
import { type JsonOption, jsonOption, printJson, remark, table, timestamp } from "../terminal/print.ts";
import { withProgress } from "../terminal/progress.ts";
import { reportSearch } from "../terminal/report-search.ts";
import { anyOf, moment, repeated } from "../terminal/search-options.ts";

export function callsCommand(): Command {
  return storeCommand("calls")
    .description("find calls in every run, newest first")
    .addOption(allTenantsOption())
    .option("--text <text>", "part of a run id, an argument or a result, in any letter case")
    .option("--since <time>", "made at or after this, as in 12h, 2027-03-01 or 2027-03-01T22:00+01:00", moment)
    .option("--until <time>", "made before this", moment)
    .option("--tool <name>", "of this tool; may be repeated", repeated)
    .option("--status <status>", `any of ${CALL_STATUSES.join(", ")}`, anyOf(CALL_STATUSES))
    .option("--principal <name>", "made for this principal; may be repeated", repeated)
    .option("--limit <n>", "calls on a page, up to 1000", wholeNumber(1, 1_000), 50)
    .option("--cursor <cursor>", "the page that an earlier search pointed to")
    .addOption(jsonOption())
    .action((options: ContextOptions & JsonOption & Omit<CallQuery, "tenant">) =>
      withContext(options, async (context) => {
        const { text, since, until, tool, status, principal, limit, cursor, json } = options;
        const query = { tenant: context.tenant, text, since, until, tool, status, principal, limit, cursor };
        const found = await withProgress("Read", "run", (onProgress) =>
          searchCalls(context.runtime, { ...query, onProgress }),
        );
        if (json) printJson(found);
        else if (found.calls.length > 0) console.log(tableOf(found.calls, context.tenant === undefined));
        else {
          const doubt = await doubtAboutQuiet(context);
          remark(doubt?.hasNoRuns ? doubt.advice : cursor ? "No more calls." : "No call matches.");
        }
        reportSearch(found, found.calls.length, json);
      }),
    );
}

function tableOf(calls: FoundCall[], withTenant: boolean): string {
  const heading = ["TENANT", "TIME", "RUN", "CALL", "TOOL", "STATUS", "ARGUMENTS"];
  const rows = calls.map((call) => {
    const { tenant, sealedAt, runId, toolCallId, tool, preview } = call;
    return [tenant, timestamp(sealedAt), runId, toolCallId, tool, callStatusWord(call), preview];
  });
  return table([heading, ...rows].map((row) => row.slice(withTenant ? 0 : 1)));
}
