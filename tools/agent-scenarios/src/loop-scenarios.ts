import { resolveCall } from "@onceward/core";
import { expect, test, vi } from "vitest";
import { EMAIL, newWorld, REFUND } from "./world.ts";

export function loopScenarios(driver: URL, mode: { stream: boolean }) {
  test("a finished run replays whole, streamed or not, under another system prompt and schema output", async () => {
    const world = await newWorld(driver, { ...mode, calls: [REFUND, EMAIL] });
    const { text } = await world.run();
    expect(text).toBe('ok: {"refunded":500}\nok: sent');
    expect((await world.run()).text).toBe(text);
    expect((await world.run({ stream: !mode.stream })).text).toBe(text);
    expect(world.inferences()).toHaveLength(2);
    expect(world.effects()).toHaveLength(2);
  });

  test("a new turn is asked of the model even if its words are the same, and reads afresh", async () => {
    const world = await newWorld(driver, { ...mode, say: "Status?", calls: [["status", {}]], callId: "call_0" });
    const first = await world.run();
    await world.run({ say: "Refund.", calls: [REFUND] });
    expect(first.text).toBe("ok: 0 effects");
    expect((await world.run({ state: first.state })).text).toBe("ok: 1 effects");
    expect((await world.run({ scope: "message-4" })).text).toBe("ok: 1 effects");
  });

  test("the model is told that a twin was not repeated, and the step after it still replays", async () => {
    const world = await newWorld(driver, mode);
    const { state } = await world.run();
    const { text } = await world.run({ state, say: "Again." });
    expect(text).toMatch(/^ok: .*was not repeated.*"refunded":500/s);
    expect((await world.run({ state, say: "Again." })).text).toBe(text);
    expect(world.inferences()).toHaveLength(4);
    expect(world.effects()).toHaveLength(1);
  });

  test("a business key pays once across runs, and another amount is a conflict that the model sees", async () => {
    const world = await newWorld(driver, { ...mode, keyed: true, tries: 1 });
    await world.run();
    expect((await world.run({ run: "second" })).text).toContain("was not repeated");
    const { text } = await world.run({ run: "third", calls: [["refund", { order: "A1", cents: 600 }]] });
    expect(text).toMatch(/^failed: .*business key is bound to/);
    expect(world.effects()).toHaveLength(1);
  });

  test.each([
    ["a denial", { calls: [["refund", { order: "forbidden", cents: 1 }]] }, /^failed: .*frozen/, "denied"],
    ["a known failure", { fault: "decline" }, /^failed/, "failed"],
  ])("%s reaches the model as an error, and its retries replay", async (_, job, seen, status) => {
    const world = await newWorld(driver, { ...mode, ...job });
    expect((await world.run()).text).toMatch(seen);
    expect((await world.run({ fault: undefined })).text).toMatch(seen);
    expect(await world.statuses()).toEqual([status, status, status]);
    expect(world.inferences()).toHaveLength(4);
    expect(world.effects()).toEqual([]);
  });

  test("arguments that the schema refuses reach the model as an error", async () => {
    const world = await newWorld(driver, { ...mode, tries: 1, calls: [["refund", { cents: 20_000 }]] });
    expect((await world.run()).text).toMatch(/^failed/);
    expect(await world.statuses()).toEqual([]);
  });

  test("a call that the schema refused stays refused when a restart has a looser schema", async () => {
    const world = await newWorld(driver, { ...mode, tries: 1, calls: [["refund", { order: "A1", cents: "500" }]] });
    const { text } = await world.run({ strict: true });
    expect((await world.run()).text).toBe(text);
    expect(world.effects()).toEqual([]);
  });

  test("a halt lets a sibling write finish, and a restart goes on from an operator's answer", async () => {
    const world = await newWorld(driver, { ...mode, calls: [EMAIL, REFUND] });
    const untilStatuses = (...expected) =>
      vi.waitFor(async () => expect((await world.statuses()).toSorted()).toEqual(expected), 60_000);
    const { halted, outcome } = await world.run({
      fault: "throw",
      beforeRefund: () => untilStatuses("running", "running"),
      beforeEmail: () => untilStatuses("running", "unknown"),
      emailMs: 100,
    });
    expect(halted).toBe("blocked");
    expect((await world.statuses()).toSorted()).toEqual(["succeeded", "unknown"]);
    expect((await world.run()).halted).toBe("blocked");

    const [{ toolCallId, attempt }] = outcome.blockedBy;
    await resolveCall(
      world.trajectory,
      { toolCallId, attempt },
      { status: "applied", actor: "on-call", result: "by hand" },
    );
    expect((await world.run()).text).toBe("ok: sent\nok: by hand");
    expect(world.effects()).toHaveLength(2);
  });

  test("a write that outlasts its time limit halts the loop, and is not retried", async () => {
    const options = { settings: { email: { timeoutMs: 20 } } };
    const world = await newWorld(driver, { ...mode, calls: [EMAIL], emailMs: 60_000, options });
    expect(await world.run()).toMatchObject({ halted: "blocked", outcome: { error: { code: "timed-out" } } });
    expect(world.inferences()).toHaveLength(1);
  });

  test("another worker's running write halts the loop as in progress", async () => {
    const world = await newWorld(driver, { ...mode, calls: [EMAIL] });
    const gate = Promise.withResolvers();
    const first = world.run({ beforeEmail: () => gate.promise });
    await expect.poll(world.statuses, { timeout: 60_000 }).toEqual(["running"]);
    expect((await world.run({ options: { waitMs: 0 } })).halted).toBe("in-progress");
    gate.resolve();
    expect((await first).text).toBe("ok: sent");
  });

  test("an unreachable policy halts the loop, and the same call runs once it is back", async () => {
    const world = await newWorld(driver, mode);
    expect(await world.run({ policyIsDown: true })).toMatchObject({ halted: "denied", outcome: { retryable: true } });
    expect((await world.run()).text).toMatch(/^ok/);
    expect(await world.statuses()).toEqual(["succeeded"]);
  });

  test.each([
    ["share an id", "call_0"],
    ["have ids of 2,000 bytes", "x".repeat(2_000)],
  ])("two calls of one reply that %s both run", async (_, callId) => {
    const world = await newWorld(driver, { ...mode, callId, calls: [REFUND, EMAIL] });
    expect((await world.run()).text).toBe('ok: {"refunded":500}\nok: sent');
  });

  test("two workers that start one run together follow one plan", async () => {
    const world = await newWorld(driver, mode);
    await Promise.all([world.run(), world.run({ calls: [["refund", { order: "a-1", cents: 500 }]] })]);
    expect(world.effects()).toHaveLength(1);
  });

  test("a release that adds a tool still replays, and an agent with other tools does not", async () => {
    const world = await newWorld(driver, { ...mode, options: { settings: {} } });
    await world.run({ only: ["refund"] });
    expect((await world.run({ only: ["refund", "status"] })).text).toBe('ok: {"refunded":500}');
    expect(world.inferences()).toHaveLength(2);
    expect((await world.run({ only: ["email"], calls: [EMAIL] })).text).toBe("ok: sent");
    expect((await world.run({ only: ["email"], calls: [EMAIL] })).text).toBe("ok: sent");
    expect(world.inferences()).toHaveLength(4);
  });
}
