import fc from "fast-check";
import {
  cancelCall,
  inspectCall,
  isOncewardError,
  NotAppliedError,
  recordStep,
  resolveCall,
  submitApproval,
} from "../../src/index.ts";
import { ruling, sign } from "./approvers.ts";
import { throwing, writeTool } from "./tools.ts";
import { createWorld, LEASE_MS, SETTLE_MS } from "./world.ts";

const ENDINGS = {
  returns: () => () => "paid",
  "returns much": () => () => "a".repeat(20_000),
  "returns late": (clock) => () => clock.sleep(LEASE_MS),
  throws: () => throwing(new Error("socket hang up")),
  declines: () => throwing(new NotAppliedError()),
};

const call = fc.record({
  id: fc.constantFrom("c1", "c2", "c3"),
  cents: fc.constantFrom(1, 2),
  version: fc.constantFrom("1", "2"),
  verdict: fc.constantFrom("allow", "allow", "require-approval", "require-approval", "deny"),
  ending: fc.constantFrom(...Object.keys(ENDINGS)),
  next: fc.constantFrom("approve", "approve", "deny", "cancel", "applied", "not-applied", "abandoned", "step"),
});

/** What an agent and its operators might do in one run. */
export const scripts = fc.array(call, { minLength: 1, maxLength: 8 });

async function followUp(run, id, next) {
  if (next === "step") return recordStep(run, id, () => "reply");
  if (next === "cancel") return cancelCall(run, id, { actor: "on-call", reason: "No." });
  const { request, attempts } = await inspectCall(run, id);
  if (next === "approve" || next === "deny") return submitApproval(run, sign(request, { decision: next }));
  return resolveCall(run, { toolCallId: id, attempt: attempts.length }, { status: next, actor: "on-call" });
}

/** Plays a script through one worker, which so writes every node of the run. */
export async function play(script) {
  const world = createWorld({ policy: ruling(({ facts }) => facts.verdict) });
  const writer = world.worker();
  for (const { id, cents, version, verdict, ending, next } of script) {
    const refund = writeTool({ version, timeoutMs: LEASE_MS / 2, execute: ENDINGS[ending](world.clock) });
    await writer.call(refund, { cents }, id, { facts: { verdict } });
    await world.clock.advance(2 * LEASE_MS + SETTLE_MS);
    await followUp(writer.run, id, next).catch((error) => {
      // A random answer often does not fit the call.
      if (!isOncewardError(error)) throw error;
    });
  }
  return { ...world, writer };
}
