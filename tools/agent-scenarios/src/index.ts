import { describe, expect, test } from "vitest";
import { approvalScenarios } from "./approval-scenarios.ts";
import { crashScenarios } from "./crash-scenarios.ts";
import { loopScenarios } from "./loop-scenarios.ts";
import { newWorld } from "./world.ts";

export { readmeScenario } from "./readme-scenario.ts";
export { EMAIL, LARGE_REFUND, newWorld, REFUND } from "./world.ts";

/**
 * Enrols a framework in every scenario. The driver is a module that exports `converse` (see `runJob`), `nativeTools`,
 * and its package's `callContext` and `recoveryTools`.
 */
export function describeFramework(driver: URL) {
  describe("in real processes", () => crashScenarios(driver));
  describe.each([{ stream: false }, { stream: true }])("streamed: $stream", (mode) => {
    loopScenarios(driver, mode);
    approvalScenarios(driver, mode);
  });

  test.each([
    [{ settings: { refnud: {} } }, '"refnud", which is not a guarded tool'],
    [{ setings: {} }, "no option `setings`"],
    [{ settings: { refund: { efect: "READ_ONLY" } } }, "efect"],
    [{ settings: { refund: "READ_ONLY" } }, 'the settings of "refund"'],
    [{ unguarded: ["refund"] }, '"refund", which is not a guarded tool'],
    [{ unguarded: "email" }, "a list of tool names"],
  ])("refuses the options %j", async (options, message) => {
    const world = await newWorld(driver);
    expect(await world.run({ options })).toEqual({
      halted: "invalid-config",
      message: expect.stringContaining(message),
    });
  });

  test("a tool that is named unguarded runs outside the journal", async () => {
    const world = await newWorld(driver, { calls: [["status", {}]], options: { settings: {}, unguarded: ["status"] } });
    expect((await world.run()).text).toBe("ok: 0 effects");
    expect(await world.statuses()).toEqual([]);
  });
}
