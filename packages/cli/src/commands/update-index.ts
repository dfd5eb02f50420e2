import { updateIndex } from "@onceward/search";
import { count } from "@onceward-dev/operator/text";
import type { Command } from "commander";
import { type StoreOptions, wholeStoreCommand } from "../store/store-options.ts";
import { withContext } from "../store/with-context.ts";
import { type JsonOption, jsonOption, printJson } from "../terminal/print.ts";
import { withProgress } from "../terminal/progress.ts";
import { reportUnreadable } from "../terminal/report-unreadable.ts";

export function indexCommand(): Command {
  return wholeStoreCommand("index")
    .description("bring the search index of all tenants up to date, as each search does")
    .option("--rebuild", "drop the index first, and read every run again", false)
    .addOption(jsonOption())
    .action((options: StoreOptions & JsonOption & { rebuild: boolean }) =>
      withContext(options, async ({ runtime }) => {
        const { rebuild, json } = options;
        const update = await withProgress("Read", "run", (onProgress) => updateIndex(runtime, { rebuild, onProgress }));
        if (json) printJson(update);
        else if (update.indexed)
          console.log(`The index has ${count(update.calls, "call")} in ${count(update.runs, "run")}.`);
        else console.log("This store keeps no index. Each search reads every run.");
        reportUnreadable(update.failures);
      }),
    );
}
