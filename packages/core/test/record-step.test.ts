import { describe, expect, it, vi } from "vitest";
import { recordStep } from "../src/index.ts";
import { throwing } from "./support/tools.ts";
import { coded, createWorld } from "./support/world.ts";

describe("recordStep", () => {
  it.each([
    ["a reply", { text: "Refunding.", at: new Date(0) }, { text: "Refunding.", at: "1970-01-01T00:00:00.000Z" }],
    ["nothing", undefined, undefined],
    ["a long reply", "a".repeat(300_000), "a".repeat(300_000)],
  ])("gives a restarted run %s without asking the model again", async (_, reply, recorded) => {
    const { worker } = createWorld();
    const model = vi.fn(async () => reply);
    expect(await recordStep(worker().run, "turn-1", model)).toEqual(recorded);
    expect(await recordStep(worker().run, "turn-1", model)).toEqual(recorded);
    expect(model).toHaveBeenCalledOnce();
  });

  it("keeps keys and runs apart", async () => {
    const { run, inRun } = createWorld().worker();
    await recordStep(run, "turn-1", () => 1);
    expect([await recordStep(run, "turn-2", () => 2), await recordStep(inRun("run-2").run, "turn-1", () => 3)]).toEqual(
      [2, 3],
    );
  });

  it("gives two workers that race the first reply recorded", async () => {
    const { clock, worker } = createWorld();
    const replies = [20, 10].map((ms) => recordStep(worker().run, "turn-1", () => clock.sleep(ms).then(() => ms)));
    expect(await clock.finish(Promise.all(replies))).toEqual([10, 10]);
  });

  it("records nothing for a throw, or for a reply that it cannot keep", async () => {
    const { run } = createWorld({ limits: { resultBytes: 10 } }).worker();
    await expect(recordStep(run, "turn-1", throwing(new Error("overloaded")))).rejects.toThrow("overloaded");
    await expect(recordStep(run, "turn-1", () => 1n)).rejects.toEqual(coded("invalid-request", "not JSON"));
    await expect(recordStep(run, "turn-1", () => "a".repeat(11))).rejects.toEqual(
      coded("invalid-request", "resultBytes"),
    );
    expect(await recordStep(run, "turn-1", () => "short")).toBe("short");
  });

  it("refuses a missing key, and a promise in place of a function", async () => {
    const { run } = createWorld().worker();
    await expect(recordStep(run, undefined, () => 1)).rejects.toEqual(coded("invalid-request", "step key"));
    await expect(recordStep(run, "turn-1", Promise.resolve(1))).rejects.toEqual(coded("invalid-request", "function"));
  });
});
