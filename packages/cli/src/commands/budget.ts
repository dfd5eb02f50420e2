import { inspectBudget } from "@onceward/core";
import { budgetWords, relativeTime } from "@onceward-dev/operator/text";
import type { Command } from "commander";
import { type StoreOptions, storeCommand } from "../store/store-options.ts";
import { withContext } from "../store/with-context.ts";
import { type JsonOption, jsonOption, printJson, remark, safe, table, timestamp } from "../terminal/print.ts";

export function budgetCommand(): Command {
  return storeCommand("budget")
    .description("show what counts against a budget, and when each amount is freed")
    .argument("<name>", "the name that policy gives it, as in refunds/c-17")
    .addOption(jsonOption())
    .action((name: string, options: StoreOptions & JsonOption) =>
      withContext(options, async ({ runtime }) => {
        const budget = { name, ...(await inspectBudget(runtime, name, { tenant: options.tenant })) };
        if (options.json) return printJson(budget);
        console.log(safe`${budgetWords(budget)}.`);
        // A budget exists only through what it holds, so a mistyped name looks like an unused one.
        if (budget.calls.length === 0) return remark("If it should have, check its exact name and --tenant.");
        const now = Date.now();
        const rows = budget.calls.map(({ amount, runId, toolCallId, freesAt }) => [
          amount.toLocaleString("en"),
          runId,
          toolCallId,
          `${timestamp(freesAt)} (${relativeTime(freesAt, now)})`,
        ]);
        console.log(table([["Amount", "Run", "Call", "Freed"], ...rows], "  "));
      }),
    );
}
