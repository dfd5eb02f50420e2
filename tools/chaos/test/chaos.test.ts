import { available } from "@onceward-dev/services";
import { describe, expect, it } from "vitest";
import { runChaos } from "../src/run-chaos.ts";
import { runTrips } from "../src/trips/run-trips.ts";
import { passed, summaryOf } from "../src/verdict/summary.ts";
import { AIMED_KILLS } from "../src/world/slot.ts";

const KILLS = 18;
const stores = {
  sqlite: true,
  postgres: await available("postgres"),
  redis: await available("redis-server"),
  dynamodb: await available("dynamodb-service"),
};

// Most of each run is spent waiting for leases, so they share the time.
describe.concurrent("workers that are killed, frozen and cut off", () => {
  for (const [store, isAvailable] of Object.entries(stores)) {
    it.skipIf(!isAvailable)(`pay every order once on ${store}`, async () => {
      const result = await runChaos({ store, kills: KILLS, seed: "short" });
      expect(passed(result), summaryOf(result)).toBe(true);
      expect(result.world.faults.of("kills")).toBe(KILLS);
      expect(result.world.faults.of(AIMED_KILLS)).toBe(6);
      expect(result.evidence.ledger.length).toBeGreaterThan(0);
    });

    it.skipIf(!isAvailable)(`keep to one budget, and undo each booking once and in order, on ${store}`, async () => {
      const { violations, kills, refunds } = await runTrips(store, 12, "short");
      expect(violations).toEqual([]);
      expect(Math.min(kills.booking, kills.undoing, refunds)).toBeGreaterThan(0);
    });
  }

  it("pay some orders twice without Onceward", async () => {
    const result = await runChaos({ store: "none", kills: 6, seed: "short" });
    expect(result.world.faults.of(AIMED_KILLS)).toBe(6);
    expect(result.violations["duplicate effects"]).not.toEqual([]);
    expect(summaryOf(result)).toContain("FAILED");
  });
});
