import { isOncewardError } from "@onceward/core";
import type { Finding } from "@onceward/core/adapter";
import type { Command } from "commander";
import { ExitCode } from "../exit-code.ts";
import { type Desk, deskAt } from "../operator/desk.ts";
import { runPage } from "../operator/run-page.ts";
import { noRunsAdvice } from "../operator/scan-runs.ts";
import { openStore } from "../store/open-store.ts";
import { type StoreOptions, storeCommand } from "../store/store-options.ts";
import { type JsonOption, jsonOption, printJson, table } from "../terminal/print.ts";
import { count } from "../text/quantity.ts";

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
    return findings.some(isError) ? findings : [...findings, await sampleRuns(deskAt(store, options))];
  } finally {
    await store.close();
  }
}

/** A store cannot tell by itself that the tenant is mistyped, or that the encryption keys are wrong. */
async function sampleRuns(desk: Desk): Promise<Finding> {
  const check = "runs";
  try {
    const { runs } = await runPage(desk, { limit: SAMPLE_RUNS });
    const unreadable = runs.find((run) => "error" in run);
    if (unreadable) return { check, status: "error", message: unreadable.error.message };
    if (runs.length === 0) return { check, status: "warning", message: noRunsAdvice(desk) };
    return { check, status: "ok", message: `Read a sample of ${count(runs.length, "run")}, with every link intact.` };
  } catch (error) {
    if (!isOncewardError(error)) throw error;
    return { check, status: "error", message: error.message };
  }
}
