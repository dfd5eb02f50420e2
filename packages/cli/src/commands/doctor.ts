import { isOncewardError } from "@onceward/core";
import type { Finding } from "@onceward/core/adapter";
import { noRunsAdvice, type OperatorContext, runPage } from "@onceward-dev/operator";
import { count } from "@onceward-dev/operator/text";
import type { Command } from "commander";
import { ExitCode } from "../exit-code.ts";
import { openStore } from "../store/open-store.ts";
import { type StoreOptions, storeCommand } from "../store/store-options.ts";
import { contextFor } from "../store/with-context.ts";
import { type JsonOption, jsonOption, printJson, table } from "../terminal/print.ts";

const SAMPLE_RUNS = 5;

const isError = ({ status }: Finding) => status === "error";

export function doctorCommand(): Command {
  return storeCommand("doctor")
    .description("check the store's reachability, schema, durability and eviction, and that its runs can be read")
    .addOption(jsonOption())
    .action(async (options: StoreOptions & JsonOption) => {
      const findings = await examine(options);
      if (options.json) printJson({ findings });
      else console.log(table(findings.map(({ status, check, message }) => [status, check, message])));
      if (findings.some(isError)) process.exitCode = ExitCode.refused;
    });
}

async function examine(options: StoreOptions): Promise<Finding[]> {
  const store = await openStore(options);
  try {
    const findings = await store.diagnose();
    return findings.some(isError) ? findings : [...findings, await sampleRuns(contextFor(store, options))];
  } finally {
    await store.close();
  }
}

/** A store cannot tell by itself that the tenant is mistyped, or that the encryption keys are wrong. */
async function sampleRuns(context: OperatorContext): Promise<Finding> {
  const check = "runs";
  try {
    const { runs } = await runPage(context, { limit: SAMPLE_RUNS });
    const unreadable = runs.find((run) => "error" in run);
    if (unreadable) return { check, status: "error", message: unreadable.error.message };
    if (runs.length === 0) return { check, status: "warning", message: noRunsAdvice(context) };
    return { check, status: "ok", message: `Read a sample of ${count(runs.length, "run")}, with every link intact.` };
  } catch (error) {
    if (!isOncewardError(error)) throw error;
    return { check, status: "error", message: error.message };
  }
}
