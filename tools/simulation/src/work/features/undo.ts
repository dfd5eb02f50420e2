import { type Args, has, LEASE_MS, TIMEOUT_MS, type ToolName } from "../../settings.ts";
import type { World } from "../../world/world.ts";
import type { Feature } from "../feature.ts";
import { allTools, Declined, execute, reconcile } from "../tools.ts";

/** Workers ask for runs to be undone, wholly or in part, while agents still book in them. */
export function undo(world: World): Feature {
  const { ledger, random } = world;
  if (!ledger.booksTrips || random.chance(0.3)) return {};

  return {
    tool(host, definition) {
      if (host.isRelease1 || !has(definition.name as ToolName, "undoable")) return;
      const name = `${definition.name}.undo` as ToolName;
      definition.undo = {
        timeoutMs: TIMEOUT_MS,
        notApplied: (error) => error instanceof Declined,
        reconcile: has(name, "reconciles") ? (_undone, context) => reconcile(host, context) : undefined,
        execute({ toolCallId, args, result }: { toolCallId: string; args: Args; result: { effect: number } }, context) {
          const booked = ledger.effects[result.effect]?.invocation.context;
          if (booked?.toolCallId !== toolCallId || booked.runId !== context.runId) {
            ledger.violate("undo", `the undo of ${toolCallId} was given another call's result`);
          }
          return execute(host, name, args, context, []);
        },
      };
    },

    storm(staff) {
      staff.repeat("undoer", 2 * LEASE_MS, async (worker) => {
        if (worker.isRelease1 || ledger.runs.size === 0) return;
        const [name, { calls }] = random.pick([...ledger.runs]);
        const [tenant, runId = ""] = name.split("/");
        const toolCallIds = calls.size > 0 && random.chance(0.3) ? [random.pick([...calls.keys()])] : undefined;
        const request = {
          id: random.pick(["u1", "u2", random.id()]),
          actor: "on-call",
          tools: random.chance(0.8) ? allTools(worker) : [],
          toolCallIds,
        };
        await worker.core.undoRun(worker.core.openTrajectory(worker.runtime, runId, { tenant }), request).then(
          ({ status }) => ledger.count("undo requests", status),
          (error) => worker.expect(error, "store-unavailable", "run-closed", "conflict", "unknown-call"),
        );
      });
    },
  };
}
