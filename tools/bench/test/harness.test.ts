import { readFileSync } from "node:fs";
import { createRuntime, memoryStore, openTrajectory } from "@onceward/core";
import { exportRun, verifyExport } from "@onceward/core/audit";
import { describe, expect, it } from "vitest";
import { floorOn } from "../src/guards/floor.ts";
import { guardOn } from "../src/guards/onceward.ts";
import { instantEffect, newRefund } from "../src/guards/workload.ts";
import { withSection } from "../src/page.ts";
import { pairedRounds } from "../src/rounds/paired-rounds.ts";
import { cellsOf, measureRow } from "../src/tables/comparison.ts";
import { growthRow } from "../src/tables/growth.ts";
import { TABLES } from "../src/tables/index.ts";
import { PEER_ROWS, SCALE_ROWS } from "../src/tables/rows.ts";

const ROWS = { ...PEER_ROWS, ...SCALE_ROWS };

function scripted(name, values, order = []) {
  return {
    async round() {
      order.push(name);
      return { value: values.shift() };
    },
  };
}

describe("paired rounds", () => {
  it("swap who goes first, drop the warm-up, and give the round with the median ratio", async () => {
    const order = [];
    const [ours, theirs] = [scripted("a", [999, 10, 40, 90], order), scripted("b", [1, 10, 10, 45], order)];
    expect(await pairedRounds(ours, theirs, { rounds: 3, warmUps: 1 })).toMatchObject({
      ours: { value: 90 },
      theirs: { value: 45 },
      ratio: 2,
      lowestRatio: 1,
      highestRatio: 4,
    });
    expect(order.join("")).toBe("baabbaab");
  });

  it.each([
    ["redis-1", 0.749, "**no**", "0.7490"],
    ["redis-1", 0.75, "yes", "0.75"],
    ["heap", 1.2, "yes", "1.20"],
    ["heap", 1.21, "**no**", "1.21"],
    ["sqlite-1", 0.1, "", "0.10"],
  ])("judge %s at %d as %s", async (name, ratio, verdict, shown) => {
    const comparison = await pairedRounds(scripted("a", [ratio]), scripted("b", [1]), { rounds: 1, warmUps: 0 });
    const [, , , , ratioCell, , met] = cellsOf(name, ROWS[name], comparison);
    expect([ratioCell.split(" ")[0], met]).toEqual([shown, verdict]);
  });
});

it("sends about 200 bytes of arguments", () => {
  expect(JSON.stringify(newRefund()).length).toBeCloseTo(200, -1.5);
});

it("measures a row in real processes", async () => {
  const comparison = await measureRow("sqlite-1", { ...ROWS["sqlite-1"], rounds: 1, warmUps: 0 });
  expect(comparison.ratio).toBe(comparison.ours.value / comparison.theirs.value);
  expect(Number.isFinite(comparison.ratio)).toBe(true);
});

it("has a floor that writes what core does, apart from ids, hashes and times", async () => {
  const refunds = [newRefund(), newRefund()];
  async function exportOf(guardFor) {
    const store = memoryStore();
    await guardFor(store).run("run", async (call) => {
      for (const refund of refunds) await call(refund);
    });
    const lines = [];
    for await (const line of exportRun(openTrajectory(createRuntime({ store }), "run"))) lines.push(line);
    return lines.join("");
  }
  const floor = await exportOf(({ journal }) => floorOn(journal, instantEffect));
  const core = await exportOf((store) => guardOn(store, instantEffect));
  const masked = (text) => text.replace(/(?<!"seal":)"[\da-f-]{36,64}"|\d{13}/g, ({ length }) => "#".repeat(length));
  expect(masked(floor)).toBe(masked(core));
  expect(await verifyExport(floor)).toMatchObject({ valid: true });
});

it("plays a growth case at two sizes", async () => {
  const [, , calls, , bytes] = await growthRow("parallel", 20, 0);
  expect(calls).toBe("20 and 200");
  expect(bytes).toMatch(/^1,\d{3} and 1,\d{3}$/);
});

it("has a place in the docs for each table, and changes nothing around it", () => {
  const page = readFileSync(new URL("../../../docs/performance.md", import.meta.url), "utf8");
  for (const name of ["machine", ...Object.keys(TABLES)]) expect(withSection(page, name, "NEW")).toContain("\nNEW\n");
  const around = (text) => `a\n<!-- bench:cost -->\n\n${text}\n\n<!-- /bench -->\nb<!-- /bench -->`;
  expect(withSection(around("old"), "cost", "$& new")).toBe(around("$& new"));
});
