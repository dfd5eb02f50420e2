import type { Args, ToolName } from "../settings.ts";
import type { Random } from "../world/random.ts";

/** Something that a model wants done. `toolCallId` changes when the model asks again in other words. */
export interface Intent {
  tenant: string;
  runId: string;
  principal: string;
  tool: ToolName;
  args: Args;
  toolCallId: string;
  repeat: boolean;
}

/** An agent's plan: steps one after another, each of calls in parallel. */
export interface Job {
  steps: Intent[][];
  /** Nobody restarts it after a crash, so whatever it left half done must not hold others up. */
  isOrphan: boolean;
}

const TOOL_CHOICES: ToolName[] = [
  "charge",
  "charge",
  "refund",
  "refund",
  "ship",
  "ship",
  "upsert",
  "upsert",
  "labelled",
  "lookup",
  "email",
];

const TRIP_CHOICES: ToolName[] = ["flight", "flight", "hotel", "hotel", "charge"];

const times = <Item>(count: number, make: () => Item) => Array.from({ length: count }, make);

/** Few runs, tools and orders, so that jobs often meet. */
export function planJobs(random: Random, runIds: string[], booksTrips: boolean): Job[] {
  const tools = times(random.between(1, 4), () => random.pick(booksTrips ? TRIP_CHOICES : TOOL_CHOICES));
  const orders = ["A", "B", "C"].slice(0, random.between(1, 3));

  return times(random.between(2, 4), () => {
    const run = { tenant: random.chance(0.12) ? "other" : "acme", runId: random.pick(runIds) };
    const principal = random.chance(0.85) ? "agent" : random.pick(["supervisor", "intern"]);
    const intent = (): Intent => ({
      ...run,
      principal,
      tool: random.pick(tools),
      args: {
        order: random.pick(orders),
        cents: random.pick([5, 5, 5, 7, 500]),
        ...(random.chance(0.01) && { attachment: "a".repeat(17_000) }),
      },
      toolCallId: random.chance(0.03) ? "call_0" : random.id(),
      repeat: random.chance(0.08),
    });
    return {
      steps: times(random.between(1, 2), () => times(random.between(1, 3), intent)),
      isOrphan: random.chance(0.25),
    };
  });
}
