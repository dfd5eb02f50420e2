import { createRuntime, drain } from "@onceward/core";
import { type Command, Option } from "commander";
import { ExitCode } from "../exit-code.ts";
import { type ApproversOption, approversOption, issuersOption, loadApprovers } from "../keys/approvers.ts";
import { openStore } from "../store/open-store.ts";
import { allTenantsOption, storeCommand } from "../store/store-options.ts";
import { type ContextOptions, OPERATOR_LIMITS } from "../store/with-context.ts";
import { wholeNumber } from "../terminal/option-values.ts";
import { remark, safe } from "../terminal/print.ts";
import type { SenderFlags } from "../watch/senders.ts";
import { loadToolsModule } from "../watch/tools-module.ts";

interface Options extends ContextOptions, ApproversOption, SenderFlags {
  tools?: string;
  once?: boolean;
  interval: number;
  stopTimeout: number;
}

export function watchCommand(): Command {
  return storeCommand("watch")
    .description("tell people about calls that wait and, given the tools, carry on with those that may start")
    .addOption(allTenantsOption())
    .option("--tools <module>", "a module that exports `tools` and `policy`; without it, nothing is started")
    .addOption(approversOption())
    .addOption(issuersOption())
    .option("--once", "do what is due now and exit, for a cron job")
    .option("--interval <seconds>", "the pause between sweeps", wholeNumber(1, 3_600), 1)
    .option("--stop-timeout <seconds>", "how long a stop waits for running tools", wholeNumber(0, 86_400), 25)
    .optionsGroup("Senders (with none, notices are printed):")
    .addOption(new Option("--webhook <url>", "post signed Standard Webhooks here").env("ONCEWARD_WEBHOOK_URL"))
    .option("--webhook-secret-file <file>", "holds the whsec_… secret, or put that in ONCEWARD_WEBHOOK_SECRET")
    .addOption(new Option("--slack <url>", "post to this Slack incoming webhook").env("ONCEWARD_SLACK_URL"))
    .addOption(new Option("--console-url <url>", "where Slack's messages link to").env("ONCEWARD_CONSOLE_URL"))
    .option("--include-args", "put each call's arguments in its notices")
    .option("--json", "print each notice as a line of JSON, beside any other sender")
    .action((options: Options) => run(options).finally(exitSoon));
}

/** The tools' module may hold connections of its own, which would keep the process alive. */
function exitSoon(): void {
  setTimeout(() => process.stdout.write("", () => process.exit()), 100).unref();
}

async function run(options: Options): Promise<void> {
  const [{ watch }, { sendersFor }] = await Promise.all([import("@onceward/worker"), import("../watch/senders.ts")]);
  const { tools, notify = [], ...hosted } = options.tools === undefined ? {} : await loadToolsModule(options.tools);
  const senders = await sendersFor(options, notify);
  const authenticator = (await loadApprovers(options)) ?? hosted.authenticator;
  const tenant = options.allTenants ? undefined : options.tenant;
  const stopTimeoutMs = options.stopTimeout * 1_000;

  const store = await openStore(options);
  try {
    const limits = { ...OPERATOR_LIMITS, ...hosted.limits };
    const runtime = createRuntime({ ...hosted, store, authenticator, limits, notices: true });
    const stop = new AbortController();
    function onSignal(): void {
      // With no listener left, a second signal ends the process at once.
      process.off("SIGINT", onSignal).off("SIGTERM", onSignal);
      stop.abort();
      // Or a run with several approved calls would go on to start the next.
      void drain(runtime, { timeoutMs: 0 });
      remark(`Stopping. Work under way has ${options.stopTimeout} s to end.`);
    }
    process.on("SIGINT", onSignal).on("SIGTERM", onSignal);
    if (!options.once) {
      const whose = tenant === undefined ? "every tenant" : `the tenant ${tenant}`;
      remark(`Watching ${whose}, with ${tools ? `${tools.length} tool(s)` : "no tools"}. Ctrl+C stops.`);
    }

    const { finished, errors } = await watch(runtime, {
      tools,
      tenant,
      notify: senders,
      once: options.once,
      signal: stop.signal,
      intervalMs: options.interval * 1_000,
      stopTimeoutMs,
      onError: ({ code, message }) => console.error(safe`onceward: ${code}: ${message}`),
    });
    const { drained } = await drain(runtime, { timeoutMs: finished ? stopTimeoutMs : 0 });
    if (!finished || !drained) {
      remark("Stopped with work under way. A write that was cut off is unknown: see `onceward pending`.");
      process.exitCode = ExitCode.refused;
    } else if (options.once && errors > 0) process.exitCode = ExitCode.unavailable;
  } finally {
    await store.close();
  }
}
