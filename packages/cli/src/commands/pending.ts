import { doubtAboutQuiet, type InboxItem, readInbox } from "@onceward-dev/operator";
import { approversOf, progressOf, relativeTime } from "@onceward-dev/operator/text";
import type { Command } from "commander";
import { ExitCode } from "../exit-code.ts";
import { allTenantsOption, storeCommand } from "../store/store-options.ts";
import { type ContextOptions, withContext } from "../store/with-context.ts";
import { remarkOnOmittedStore } from "../terminal/command-line.ts";
import { fields, type JsonOption, jsonOption, printJson, remark, safe, styled, timestamp } from "../terminal/print.ts";
import { withProgress } from "../terminal/progress.ts";
import { remedyFor } from "../terminal/remedy.ts";
import { reportUnreadable } from "../terminal/report-unreadable.ts";

type Options = ContextOptions & JsonOption & { exitCode?: boolean; allRuns?: boolean };
type Item = InboxItem & { command: string };

const HEADINGS = {
  unknown: ["red", "Unknown outcome"],
  "clock-ahead": ["red", "Unknown outcome"],
  "key-held": ["yellow", "Held up by another run"],
  "out-of-attempts": ["yellow", "Out of attempts"],
  "undo-stopped": ["red", "Undo stopped"],
  expired: ["yellow", "Expired"],
  approval: ["yellow", "Awaiting approval"],
  unstarted: ["dim", "Waiting for a worker"],
} as const;

export function pendingCommand(): Command {
  return storeCommand("pending")
    .description("list what needs a person, oldest first, each with its command")
    .addOption(allTenantsOption())
    .option("--all-runs", "read the runs that are not marked open too, as once after an upgrade")
    .option("--exit-code", "exit with 1 if anything needs more than a worker, and 2 if there are no runs")
    .addOption(jsonOption())
    .action((options: Options, command: Command) =>
      withContext(options, async (context) => {
        const { allRuns } = options;
        const inbox = await withProgress("Read", "run", (onRun) => readInbox(context, { allRuns, onRun }));
        const items = inbox.items.map((item) => ({ ...item, command: remedyFor(command, item) }));
        const isQuiet = items.length === 0 && inbox.unreadable.length === 0;

        if (options.json) printJson({ items, unreadable: inbox.unreadable });
        else if (isQuiet) console.log("Nothing needs a person.");
        else for (const item of items) console.log(`${describe(item, options)}\n`);

        if (items.length > 0 && !options.json) remarkOnOmittedStore(command);
        const doubt = isQuiet ? await doubtAboutQuiet(context) : undefined;
        if (doubt) remark(doubt.advice);
        // An alert on the wrong store, or on one that lost its data, must not stay quiet.
        if (options.exitCode && doubt?.hasNoRuns) process.exitCode = ExitCode.usage;
        if (options.exitCode && items.some(({ kind }) => kind !== "unstarted")) process.exitCode = ExitCode.refused;
        reportUnreadable(inbox.unreadable);
      }),
    );
}

function describe(item: Item, { allTenants }: Options): string {
  const now = Date.now();
  const [style, heading] = HEADINGS[item.kind];
  const facts = fields(
    {
      Tenant: allTenants ? item.tenant : undefined,
      Run: item.runId,
      Call: item.toolCallId,
      Arguments: item.preview,
      Why: item.why,
      Detail: item.reason,
      Approvers: approversOf(item),
      Progress: item.kind === "approval" ? progressOf(item) : undefined,
      Voided: item.voided,
      Expires: "expiresAt" in item && item.expiresAt ? relativeTime(item.expiresAt, now) : undefined,
      "Idempotency key": "attempt" in item ? item.idempotencyKey : undefined,
      Next: adviceOn(item, now),
    },
    "  ",
  );
  const title = `${styled(style, heading)}: ${safe`${item.tool}, ${relativeTime(item.since, now)}`}`;
  return `${title}\n${facts}\n  ${styled("bold", item.command)}`;
}

/** Core's next step, and what the printed command adds to it. */
function adviceOn(item: Item, now: number): string {
  if (item.kind !== "unknown" || item.disputed) return item.nextStep;
  const early = item.settlesAt > now ? ` (from ${timestamp(item.settlesAt)})` : "";
  const retry = item.retryForbidden ? " A retry is forbidden." : "";
  return `${item.nextStep} STATUS is applied, not-applied${early} or abandoned.${retry}`;
}
