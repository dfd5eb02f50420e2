import { writes } from "../../settings.ts";
import type { World } from "../../world/world.ts";
import type { Feature } from "../feature.ts";
import type { Worker } from "../worker.ts";

/** An operator answers for calls that have succeeded already: the same again, something else, and of a duplicate. */
export function secondAnswers(world: World): Feature {
  const { ledger, random } = world;

  return {
    async cleanUp(cleaner, round) {
      if (round > 0) return;
      for (const [name, run] of ledger.runs) {
        const [tenant = "", runId = ""] = name.split("/");
        if (run.isClosed || runId === "lost") continue;
        for (const call of new Set(run.calls.values())) {
          const last = call.attempts.at(-1);
          if (!writes(call.tool) || last?.state !== "applied") continue;
          const target = { tenant, runId, toolCallId: call.id };
          const overturned = call.attempts.find(
            ({ state, invocation }) =>
              state === "written-off" && ledger.effects.some((effect) => effect.invocation === invocation),
          );
          if (overturned) await reportDuplicate(cleaner, { ...target, attempt: overturned.number });
          else if (call.attempts.length === 1 && random.chance(0.05))
            await answerAgain(cleaner, { ...target, attempt: 1 });
        }
      }
    },
  };
}

interface Target {
  tenant: string;
  runId: string;
  toolCallId: string;
  attempt: number;
}

function answerApplied({ core, runtime }: Worker, { tenant, ...attempt }: Target, result?: unknown) {
  const trajectory = core.openTrajectory(runtime, attempt.runId, { tenant });
  return core.resolveCall(trajectory, attempt, { status: "applied", actor: "on-call", result });
}

async function reportDuplicate(operator: Worker, target: Target): Promise<void> {
  const { ledger } = operator.world;
  ledger.count("second answer", "a duplicate");
  const { appliedTwice } = await answerApplied(operator, target);
  if (!appliedTwice)
    ledger.violate("attempts", `${target.toolCallId} was applied twice, and its receipt does not say so`);
}

async function answerAgain(operator: Worker, target: Target): Promise<void> {
  const { core, runtime, world } = operator;
  const { tenant, runId, toolCallId } = target;
  world.ledger.count("second answer", "the same, and another");
  const { result } = await core.inspectCall(core.openTrajectory(runtime, runId, { tenant }), toolCallId);
  await answerApplied(operator, target, result);
  await answerApplied(operator, target, { effect: "another" }).then(
    () => world.ledger.violate("attempts", `a second answer for ${toolCallId} was dropped and reported as done`),
    (error) => operator.expect(error, "not-in-doubt"),
  );
}
