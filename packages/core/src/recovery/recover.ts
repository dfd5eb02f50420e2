import type { Tool } from "../execution/tool.ts";
import { type Checks, checkOptions, required, TEXT } from "../runtime/option-checks.ts";
import { Run } from "../runtime/run.ts";
import { engineOf, type Runtime } from "../runtime/runtime.ts";
import type { AttemptRef } from "../trajectory/liveness.ts";
import { type RunStatus, runStatusOf } from "../trajectory/receipt.ts";
import { eachRun, type RunFailure } from "./each-run.ts";
import type { RunRef } from "./list-runs.ts";
import { type Mending, mendRun, TOOLS, toolsByName } from "./mend-run.ts";

/** The options of {@link recover}. */
export interface RecoverOptions {
  /** The tools whose calls may be reconciled and started. */
  tools: readonly Tool[];
  /** Default: every tenant. */
  tenant?: string;
}

/** What {@link recover} did. */
export interface Recovery {
  /** Each run that was open, and where it then stood. */
  runs: (RunRef & Mending & { status: RunStatus; blockedBy: AttemptRef[] })[];
  /** The runs that could not be read or written. Alert on these. */
  failures: RunFailure[];
}

const CHECKS: Checks<RecoverOptions> = { tools: required(TOOLS), tenant: TEXT };

/** Does what `resume` does for every open run, without waiting for live calls. Safe to run from several workers. */
export async function recover(runtime: Runtime, options: RecoverOptions): Promise<Recovery> {
  const engine = engineOf(runtime);
  checkOptions("recover", options, CHECKS, "invalid-request");
  const tools = toolsByName(options.tools);
  const runs: Recovery["runs"] = [];
  const failures = await eachRun(runtime, { tenant: options.tenant, open: true }, async (ref) => {
    const run = new Run(engine, ref.tenant, ref.runId);
    const mending = await mendRun(run, tools, 0);
    runs.push({ ...ref, ...runStatusOf(run.lastKnown, run.view()), ...mending });
  });
  return { runs, failures };
}
