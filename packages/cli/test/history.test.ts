import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { cancelCall, inspect, resolveCall } from "@onceward/core";
import { describe, expect, test } from "vitest";
import { busyDay } from "./busy-day.ts";
import { inShell, json, onceward } from "./command.ts";
import { refusal } from "./refusal.ts";
import { scratchFolder } from "./scratch-folder.ts";
import { openShop } from "./shop.ts";

const scratch = scratchFolder();
const HOUR = 3_600_000;
const day = openShop(scratch);
await busyDay(day);

const phasesOf = ({ spans }) =>
  spans.map(({ phase, from, to }) => `${phase} ${to === undefined ? "still" : to - from}`);

describe("show", () => {
  test("tells who asked, what policy said, who approved, each attempt and the duplicate", async () => {
    const { stdout } = await onceward(["show", "ticket-4821", "call_3"], day);
    const story = [
      '"cents": 24900',
      "Asked for by support-agent",
      "shop.refunds 1.0.0 asked for approval from finance-lead: Over the limit",
      "Approved by finance-lead: Damaged in transit",
      "Attempt 1 went silent",
      "Attempt 1 resolved as not applied by on-call",
      "Attempt 2 succeeded",
      "asked again as call_3",
    ];
    expect(stdout).toMatch(new RegExp(story.join(".*"), "s"));
  });

  test("measures each wait and attempt, and a crash from the end of its lease", async () => {
    const { calls } = await json(["show", "ticket-4821"], day);
    expect(phasesOf(calls[1]).filter((span) => !span.startsWith("waiting"))).toEqual([
      "approval 660000",
      "running 15000",
      "unknown 525000",
      "running 2400",
    ]);
    expect(phasesOf(calls[3]).slice(1)).toEqual(["running 15000", "unknown still"]);
  });

  test("keeps a cancelled attempt in doubt, and ends a request that expired unnoticed", async () => {
    const shop = openShop(scratch);
    await shop.ago(30 * HOUR, async () => {
      await shop.ask("r", "expired", { cents: 20_000 });
      await shop.crash("r", "lost", { cents: 5 });
      await cancelCall(shop.open("r"), "lost", { actor: "on-call" });
      shop.clock.at += HOUR;
      await resolveCall(
        shop.open("r"),
        { toolCallId: "lost", attempt: 1 },
        { status: "not-applied", actor: "on-call" },
      );
    });
    const { calls } = await json(["show", "r"], shop);
    expect(phasesOf(calls[0]).slice(1)).toEqual([`approval ${24 * HOUR}`]);
    expect(phasesOf(calls[1]).slice(1)).toEqual(["running 15000", `unknown ${HOUR - 15_000}`, "waiting 0"]);
  });

  test("takes a run that does not exist for a mistake, as export does", async () => {
    for (const verb of ["show", "export"])
      expect(await onceward([verb, "typo"], day)).toEqual(refusal(1, /has no run/));
  });
});

test("runs pages through every run once", async () => {
  const first = await json(["runs", "--limit", "3"], day);
  const second = await json(["runs", "--limit", "3", "--cursor", first.cursor], day);
  expect([...first.runs, ...second.runs].map(({ runId }) => runId.slice(-2))).toEqual(["99", "07", "21", "30", "33"]);
  expect(second.cursor).toBeUndefined();
  expect((await onceward(["runs", "--open"], day)).stdout).toMatch(
    /^RUN.*\nticket-4807.*\nticket-4821 +blocked +4 +1 /,
  );
  expect(await onceward(["runs", "--cursor", "typo"], day)).toEqual(refusal(2, /cursor/));
});

describe("export and verify", () => {
  test("work through a pipe, and say what was not checked", async () => {
    const { stdout, code } = await inShell("onceward export ticket-4821 --no-payloads | onceward verify -", day);
    expect(stdout).toMatch(/^Valid[\s\S]*\d+ left out[\s\S]*1 with the signature unchecked[\s\S]*not given/);
    expect(code).toBe(0);
  });

  test("name the line that was edited, however the file was saved", async () => {
    const lines = (await onceward(["export", "ticket-4821"], day)).stdout.split("\n");
    const edited = lines.findIndex((line) => line.includes("24900"));
    const file = join(scratch, "edited.jsonl");
    writeFileSync(file, `\ufeff\r\n${lines.join("\r\n").replace("24900", "249")}`);
    const { stdout, code } = await onceward(["verify", file]);
    expect(stdout).toMatch(`Not valid. Line ${edited + 2}: this payload does not match`);
    expect(code).toBe(1);
    expect(await onceward(["verify", `${file}x`])).toEqual(refusal(2, /no such file/));
  });

  test("an export ends quietly when its reader has seen enough", async () => {
    await day.ask("ticket-large", "c", { cents: 1, note: "x".repeat(1_000_000) }, { tenant: "large" });
    const { stdout, stderr } = await inShell("onceward export ticket-large --tenant large | head -c 7", day);
    expect({ stdout, stderr }).toEqual({ stdout: '{"prev"', stderr: "" });
  });
});

test("prune drops only old runs that are not open, and with --dry-run none", async () => {
  const shop = openShop(scratch);
  await shop.ago(50 * HOUR, () => Promise.all([shop.ask("old", "c", {}), shop.lose("blocked", "c", {})]));
  await shop.ago(40 * HOUR, () => shop.ask("recent", "c", {}));
  const { head } = await inspect(shop.open("old"));
  expect((await onceward(["prune", "--older-than", "2d", "--dry-run"], shop)).stdout).toBe(
    "Would prune 1 of 3 runs.\n  old\n",
  );
  expect((await inspect(shop.open("old"))).pruned).toBe(false);
  expect(await onceward(["prune", "--older-than", "6m"], shop)).toEqual(refusal(2, /hours, days or weeks/));
  expect(await json(["prune", "--older-than", "2d"], shop)).toMatchObject({ pruned: 1, runs: [{ runId: "old" }] });
  expect((await inShell(`onceward export old | onceward verify - --expect-head ${head}`, shop)).stdout).toMatch(
    /^Valid, but pruned/,
  );
});
