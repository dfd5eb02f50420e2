import type { World } from "../../world/world.ts";
import type { Feature } from "../feature.ts";

/** After its effect, a tool makes a guarded call of its own, and lets that one's `NotAppliedError` escape. */
export const nestedCall = (world: World): Feature => ({
  async afterEffect({ host }) {
    const { core } = host;
    // Release 1 takes the error for the outer call's, and what follows from that cannot be told from a new fault.
    if (host.isRelease1 || !world.strikes("nested-decline", 0.1)) return;
    const runtime = core.createRuntime({
      store: core.memoryStore(),
      policy: core.allowAll,
      environment: host.environment(),
    });
    const declined = new core.NotAppliedError();
    const inner = core.defineTool({
      name: "inner",
      effect: "NON_IDEMPOTENT_WRITE",
      execute: () => Promise.reject(declined),
    });
    await core.callTool(core.openTrajectory(runtime, "inner"), inner, {});
    throw declined;
  },
});
