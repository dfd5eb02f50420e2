import { describe, expect, it } from "vitest";
import { newRefund } from "../src/guards/workload.ts";
import { pairedRounds } from "../src/rounds/paired-rounds.ts";
import { ROWS } from "../src/tables/rows.ts";
import { measureRow, speedTable } from "../src/tables/speed.ts";

function scripted(name, values, order = []) {
  return {
    async round() {
      order.push(name);
      return { value: values.shift() };
    },
  };
}

describe("paired rounds", () => {
  it("swap who goes first, drop the warm-up, and take the median of each round's own ratio", async () => {
    const order = [];
    const [ours, theirs] = [scripted("a", [999, 10, 40, 90], order), scripted("b", [1, 10, 10, 45], order)];
    expect(await pairedRounds(ours, theirs, { rounds: 3, warmUps: 1 })).toMatchObject({
      ours: { value: 40 },
      theirs: { value: 10 },
      ratio: 2,
      lowestRatio: 1,
      highestRatio: 4,
    });
    expect(order.join("")).toBe("baabbaab");
  });

  it.each([
    ["redis-1", 0.849, "**no**"],
    ["redis-1", 0.85, "yes"],
    ["heap", 1.2, "yes"],
    ["heap", 1.21, "**no**"],
  ])("judge %s at %d as %s", async (name, ratio, verdict) => {
    const comparison = await pairedRounds(scripted("a", [ratio]), scripted("b", [1]), { rounds: 1, warmUps: 0 });
    expect(speedTable([{ name, row: ROWS[name], comparison }])).toContain(`| ${verdict} `);
  });
});

it("sends about 200 bytes of arguments", () => {
  expect(JSON.stringify(newRefund()).length).toBeCloseTo(200, -1.5);
});

it("measures a row in real processes", async () => {
  const { comparison } = await measureRow("sqlite-1", { ...ROWS["sqlite-1"], rounds: 1, warmUps: 0 });
  expect(comparison.ratio).toBe(comparison.ours.value / comparison.theirs.value);
  expect(Number.isFinite(comparison.ratio)).toBe(true);
});
