import { inspect, resolveCall } from "@onceward/core";
import { guard, tool } from "@onceward/openai-agents";
import { newWorld } from "@onceward-dev/agent-scenarios";
import { Agent, MemorySession, RunState, run } from "@openai/agents";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { mockModel } from "./mock-model.ts";

const driver = new URL("driver.ts", import.meta.url);

/** A chat whose model words each refund anew. `faults` are thrown, one each time, after a refund or by the model. */
async function newChat(stream, { cents = 500, faults = {} } = {}) {
  const world = await newWorld(driver);
  const session = new MemorySession();
  const effects = [];
  let plans = 0;
  function fail(place) {
    if (faults[place]-- > 0) throw new Error("hang up");
  }
  const refund = tool({
    name: "refund",
    description: "Refunds",
    parameters: z.object({ cents: z.number(), note: z.string() }),
    execute({ note }) {
      effects.push(note);
      fail("tool");
      return "refunded";
    },
  });
  function think([result]) {
    if (!result) return { calls: [{ id: "call_0", name: "refund", args: { cents, note: `plan ${++plans}` } }] };
    fail("model");
    return { text: result.text };
  }
  async function say(text, saved = undefined) {
    const guarded = guard(world.trajectory, { model: mockModel(think), tools: [refund] });
    const agent = new Agent({ name: "Support", ...guarded });
    const result = await run(agent, saved ? await RunState.fromString(agent, saved) : text, { session, stream });
    if (stream) await Promise.all([Array.fromAsync(result), result.completed]);
    return result;
  }
  return { world, effects, say };
}

describe.each([false, true])("with a session, streamed: %s", (stream) => {
  test("the same input after a halt goes on from the operator's answer", async () => {
    const { world, effects, say } = await newChat(stream, { faults: { tool: 1 } });
    for (const _try of [1, 2]) await expect(say("Refund.")).rejects.toMatchObject({ error: { code: "blocked" } });
    const [attempt] = (await inspect(world.trajectory)).blockedBy;
    await resolveCall(world.trajectory, attempt, { status: "applied", actor: "on-call", result: "by hand" });
    const { finalOutput } = await say("Refund.");
    expect([finalOutput, effects]).toEqual(["by hand", ["plan 1"]]);
  });

  test("the same input after the provider failed follows the plan that was acted on", async () => {
    const { effects, say } = await newChat(stream, { faults: { model: 1 } });
    await expect(say("Refund.")).rejects.toThrow("hang up");
    await say("Refund.");
    expect(effects).toEqual(["plan 1"]);
  });

  test("the same words after an answer are a new turn, and each turn's approval is its own", async () => {
    const { world, effects, say } = await newChat(stream, { cents: 20_000 });
    for (const _turn of [1, 2]) {
      const { state, interruptions } = await say("Refund.");
      await world.sign(interruptions[0].rawItem.callId);
      expect((await say(undefined, state.toString())).finalOutput).toBe("refunded");
    }
    expect(effects).toEqual(["plan 1", "plan 2"]);
  });
});
