import { once } from "node:events";
import { exportRun } from "@onceward/core/audit";
import { noSuchRun } from "@onceward-dev/operator";
import { visible } from "@onceward-dev/operator/text";
import type { Command } from "commander";
import { type StoreOptions, storeCommand } from "../store/store-options.ts";
import { inRun } from "../store/with-context.ts";
import { withProgress } from "../terminal/progress.ts";

export function exportCommand(): Command {
  return storeCommand("export")
    .description("write a run's history to standard output, as JSON Lines")
    .argument("<run>", "the run's id")
    .option("--no-payloads", "leave out arguments, results, reasons and error text")
    .action((runId: string, options: StoreOptions & { payloads: boolean }) =>
      inRun(options, runId, (run) =>
        withProgress("Wrote", "line", async (tick) => {
          const { stdout } = process;
          let isEmpty = true;
          for await (const line of exportRun(run, { payloads: options.payloads })) {
            isEmpty = false;
            // A file gets the bytes that were hashed. A terminal must not be driven by them.
            if (!stdout.write(stdout.isTTY ? `${visible(line.trimEnd())}\n` : line)) await once(stdout, "drain");
            if (!stdout.isTTY) tick();
          }
          if (isEmpty) throw noSuchRun(run);
        }),
      ),
    );
}
