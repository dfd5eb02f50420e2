import { doubtAboutQuiet, type Inbox, scanInbox, withPreviews } from "@onceward-dev/operator";
import { relativeTime } from "@onceward-dev/operator/text";
import type { Command } from "commander";
import { ExitCode } from "../exit-code.ts";
import { allTenantsOption, storeCommand } from "../store/store-options.ts";
import { type ContextOptions, withContext } from "../store/with-context.ts";
import { remarkOnOmittedStore } from "../terminal/command-line.ts";
import { fields, type JsonOption, jsonOption, printJson, remark, safe, styled, timestamp } from "../terminal/print.ts";
import { withProgress } from "../terminal/progress.ts";
import { remedyFor } from "../terminal/remedy.ts";
import { reportUnreadable } from "../terminal/report-unreadable.ts";

type Options = ContextOptions & JsonOption & { exitCode?: boolean };
type Item = Inbox["items"][number] & { command: string };

const HEADINGS = {
  unknown: ["red", "Unknown outcome"],
  approval: ["yellow", "Awaiting approval"],
  unstarted: ["dim", "Waiting for a worker"],
} as const;

export function pendingCommand(): Command {
  return storeCommand("pending")
    .description("list what needs a person, oldest first, each with its command")
    .addOption(allTenantsOption())
    .option("--exit-code", "exit with 1 if an outcome is unknown or an approval is awaited, and 2 if there are no runs")
    .addOption(jsonOption())
    .action((options: Options, command: Command) =>
      withContext(options, async (context) => {
        const found = await withProgress("Read", "open run", (tick) => scanInbox(context, tick));
        const inbox = await withProgress("Read", "call", (tick) => withPreviews(context, found, tick));
        const items = inbox.items.map((item) => ({ ...item, command: remedyFor(command, item, item) }));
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
      Why: item.reason,
      Approvers: item.approvers?.join(", "),
      Voided: item.voided,
      Expires: item.kind !== "unknown" && item.expiresAt ? relativeTime(item.expiresAt, now) : undefined,
      "Idempotency key": item.kind === "unknown" ? item.idempotencyKey : undefined,
      Next: adviceOn(item, now),
    },
    "  ",
  );
  const title = `${styled(style, heading)}: ${safe`${item.tool}, ${relativeTime(item.since, now)}`}`;
  return `${title}\n${facts}\n  ${styled("bold", item.command)}`;
}

function adviceOn(item: Item, now: number): string {
  if (item.kind === "approval") return "Review and sign it with the command below, or with deny for approve.";
  if (item.kind === "unstarted") return "Have a worker resume or recover the run. To stop the call instead:";
  if (item.disputed) return "It was applied after being found not applied. Undo any duplicate at the provider, then:";
  const early = item.settlesAt > now ? ` (from ${timestamp(item.settlesAt)})` : "";
  return `Look it up at the provider. STATUS is applied, not-applied${early} or abandoned.`;
}
