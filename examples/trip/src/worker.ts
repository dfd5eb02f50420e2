// Books the trip, and undoes it if any part fails. It runs from the top each time, as a job from a queue would.
import { join } from "node:path";
import {
  callTool,
  createRuntime,
  defineTool,
  NotAppliedError,
  openTrajectory,
  policy,
  resume,
  type ToolContext,
  undoRun,
} from "@onceward/core";
import { sqliteStore } from "@onceward/store-sqlite";
import { type Entry, ledgerAt } from "./ledger.ts";

const [folder = ".", dieAfterUndoing] = process.argv.slice(2);
const ledger = ledgerAt(join(folder, "ledger.jsonl"));

function lookUp(_args: unknown, { idempotencyKey }: ToolContext) {
  const result = ledger.find(idempotencyKey);
  return result ? ({ status: "applied", result } as const) : ({ status: "not-applied" } as const);
}

const booking = (item: string) =>
  defineTool({
    name: `book_${item}`,
    effect: "NON_IDEMPOTENT_WRITE",
    execute({ cents }: { cents: number }, { idempotencyKey }): Entry {
      if (item === "car") throw new NotAppliedError("No car is left.");
      return ledger.add({ reference: idempotencyKey, item, cents });
    },
    reconcile: lookUp,
    undo: {
      execute({ result }, { idempotencyKey }) {
        ledger.add({ reference: idempotencyKey, item, cents: -result.cents });
        // The money is back, and the journal does not know it yet.
        if (item === dieAfterUndoing) process.kill(process.pid, "SIGKILL");
      },
      reconcile: lookUp,
    },
  });

const dailyCap = policy("trips", "1.0.0", ({ tool, args, principal }) => {
  if (tool.endsWith(".undo")) return "allow";
  return {
    decision: "allow",
    budgets: [{ name: `trips/${principal}`, amount: args.cents, limit: 200_000, windowMs: 86_400_000 }],
  };
});

const store = sqliteStore({ path: join(folder, "agent.db") });
// A short lease, so that the next worker does not wait long for the dead one.
const run = openTrajectory(createRuntime({ store, policy: dailyCap, leaseMs: 3_000 }), "trip-1", {
  principal: "traveller",
});
const plan = [
  { tool: booking("flight"), cents: 90_000 },
  { tool: booking("hotel"), cents: 60_000 },
  { tool: booking("car"), cents: 20_000 },
];
const tools = plan.map(({ tool }) => tool);

await resume(run, { tools });
for (const { tool, cents } of plan) {
  const outcome = await callTool(run, tool, { cents }, { toolCallId: tool.name });
  console.log(`${tool.name}: ${outcome.status}${"undone" in outcome ? ", and undone since" : ""}`);
  if (outcome.status === "succeeded") continue;
  const { status } = await undoRun(run, { id: "trip-failed", tools, actor: "trip-agent" });
  console.log(`The trip is ${status}.`);
  break;
}
await store.close();
