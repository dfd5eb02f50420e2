import type { Outcome, ToolContext, Trajectory } from "@onceward/core";
import type { Asking } from "../judge/check.ts";
import type { Invocation } from "../judge/ledger.ts";
import { type Args, EVERY_TOOL, has, LEASE_MS, WAIT_MS } from "../settings.ts";
import type { Intent, Job } from "./jobs.ts";
import { allTools, execute, toolFor } from "./tools.ts";
import type { Worker } from "./worker.ts";

/** Asks for one call, has the answer judged, and says whether it is final. */
export async function ask(worker: Worker, intent: Intent): Promise<boolean> {
  const { core } = worker;
  const { ledger, judge } = worker.world;
  const trajectory = core.openTrajectory(worker.runtime, intent.runId, {
    tenant: intent.tenant,
    principal: intent.principal,
  });
  const asking: Asking = { host: worker, intent: { ...intent }, invocations: [], at: ledger.clock.now };
  ledger.askings.push(asking);
  if (intent.repeat) ledger.repeats.add(intent.toolCallId);
  ledger.trace?.(
    worker.name,
    `asks for ${intent.tool} ${intent.args.order}/${intent.args.cents} in ${intent.tenant}/${intent.runId} as ${intent.toolCallId}`,
  );
  try {
    const outcome = await (has(intent.tool, "plain") ? plainly : callTool)(
      worker,
      trajectory,
      asking.intent,
      asking.invocations,
    );
    return outcome !== undefined && judge.outcome(asking, outcome);
  } catch (error) {
    return judge.thrown(asking, error);
  } finally {
    asking.answeredAt = ledger.clock.now;
  }
}

function callTool(worker: Worker, trajectory: Trajectory, intent: Intent, invocations: Invocation[]): Promise<Outcome> {
  const { random, isCalm } = worker.world;
  const caller = !isCalm && random.chance(0.08) ? new AbortController() : undefined;
  if (caller) worker.after(random.pick([0, 5, 15, 30, 300]), () => caller.abort());
  const { toolCallId, repeat } = intent;
  const options = { toolCallId, repeat, waitMs: WAIT_MS, signal: caller?.signal };
  return worker.core.callTool(trajectory, toolFor(worker, intent.tool, invocations), intent.args, options);
}

/** The three plain functions, with what they return and throw put as an outcome. */
async function plainly(
  worker: Worker,
  trajectory: Trajectory,
  { tool, args }: Intent,
  invocations: Invocation[],
): Promise<Outcome | undefined> {
  const { core } = worker;
  const seal = await core.sealDecision(trajectory, { tool, args }, EVERY_TOOL[tool].effect);
  let result: unknown;
  try {
    result = await core.execTool(trajectory, seal, (sealed: Args, context: ToolContext) =>
      execute(worker, tool, sealed, context, invocations),
    );
  } catch (error) {
    if (error instanceof core.OutcomeError) return error.outcome;
    // The tool's own throw, which says nothing of the call.
    if (invocations.some(({ end }) => end && end.is !== "returned")) return undefined;
    throw error;
  }
  try {
    await core.commitStep(trajectory, seal, result);
  } catch (error) {
    // A late result may have replaced the one that a reconciler or an excused duplicate gave.
    if (!core.isOncewardError(error, "conflict")) worker.expect(error, "store-unavailable", "run-closed");
  }
  return { status: "succeeded", result, replayed: invocations.length === 0, toolCallId: seal };
}

/** Works through a job as a model would: it retries, often under a new id, and sometimes goes on regardless. */
export async function runJob(worker: Worker, { steps }: Job): Promise<void> {
  const { world, core } = worker;
  const { random } = world;

  async function pursue(intent: Intent) {
    if (random.chance(0.5)) await worker.sleep(random.between(0, 40));
    for (let tries = 0; tries < 3 && !world.isCalm; tries++) {
      if (!intent.repeat && random.chance(0.5)) intent.toolCallId = random.id();
      if ((await ask(worker, intent)) && random.chance(0.8)) return;
      await worker.sleep(random.between(0, 2 * LEASE_MS));
      if (!random.chance(0.2)) continue;
      await core
        .resume(core.openTrajectory(worker.runtime, intent.runId, { tenant: intent.tenant }), {
          tools: allTools(worker),
        })
        .catch((error) => worker.expect(error, "store-unavailable", "run-closed"));
    }
  }

  for (const step of steps) await Promise.all(step.map(pursue));
}
