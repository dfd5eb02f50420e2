import { callTool, defineTool, openTrajectory } from "@onceward/core";
import { expect, test } from "vitest";
import { json, onceward } from "./command.ts";
import { refusal } from "./refusal.ts";
import { scratchFolder } from "./scratch-folder.ts";
import { openShop } from "./shop.ts";

const HOUR = 3_600_000;
const scratch = scratchFolder();

async function lastTwoDays() {
  const shop = openShop(scratch);
  await shop.ago(40 * HOUR, () => shop.ask("ticket-1", "old", { order: "A-17", note: "\u001b[2J" }));
  await shop.ago(9 * HOUR, () => shop.lose("ticket-2", "lost", { order: "a-17" }));
  await shop.ago(8 * HOUR, () => shop.ask("ticket-0", "new", { order: "B-2" }));
  return shop;
}

const ids = ({ calls }) => calls.map(({ toolCallId }) => toolCallId);

test("calls finds what was done to an order and what happened last night, and pages both ways", async () => {
  const shop = await lastTwoDays();
  const { stdout } = await onceward(["calls", "--text", "A-17"], shop);
  expect(stdout).toMatch(
    /^TIME .* ARGUMENTS\n\S+ +ticket-2 +lost +refund +unknown .*\n\S+ +ticket-1 +old +refund +succeeded .*\n$/,
  );
  expect(stdout).not.toContain("\u001b");
  const night = ["calls", "--since", "12h", "--until", "30min", "--tool", "refund", "--principal", "support-agent"];
  const first = await json([...night, "--status", "Unknown, succeeded", "--limit", "1"], shop);
  const second = await json([...night, "--limit", "1", "--cursor", first.cursor], shop);
  const back = await json([...night, "--limit", "1", "--cursor", second.previousCursor], shop);
  expect([first, second, back].map(ids)).toEqual([["new"], ["lost"], ["new"]]);
  expect(first).toMatchObject({ total: 2, source: "index", calls: [{ result: { refundId: "re_2" } }] });
  expect((await onceward(["calls", "--tenant", "typo"], shop)).stderr).toContain("has no runs");
  expect((await onceward(["index", "--rebuild"], shop)).stdout).toBe("The index has 3 calls in 3 runs.\n");
  expect((await onceward(["index", "--rebuild", "--tenant", "acme"], shop)).stderr).toContain("unknown option");
}, 120_000);

test("runs lists the newest first, and by status", async () => {
  const shop = await lastTwoDays();
  const runIds = async (...flags) => (await json(["runs", ...flags], shop)).runs.map(({ runId }) => runId);
  expect(await runIds("--newest")).toEqual(["ticket-0", "ticket-2", "ticket-1"]);
  expect(await runIds("--status", "blocked")).toEqual(["ticket-2"]);
}, 120_000);

test("prune erases a principal or named runs, and fails for one that it had to keep", async () => {
  const shop = await lastTwoDays();
  const mail = defineTool({ name: "mail", effect: "NON_IDEMPOTENT_WRITE", execute: () => "sent" });
  const write = (runId, principal) =>
    callTool(openTrajectory(shop.newRuntime(), runId, { principal }), mail, { to: "ann@example.com" });
  await shop.ago(HOUR, () => write("ann's", "ann"));
  expect((await json(["calls"], shop)).total).toBe(4);
  expect(await onceward(["prune", "--principal", "ann"], shop)).toMatchObject({
    code: 0,
    stdout: "Pruned 1 of 4 runs.\n  ann's\n",
  });
  expect(await onceward(["prune", "ticket-1", "ticket-2", "typo"], shop)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/"ticket-2" .* not settled.*\n.*"typo" .* no such run/),
  });
  expect(ids(await json(["calls"], shop))).toEqual(["new", "lost"]);
  await write("fresh", "cy");
  expect(await onceward(["prune", "fresh"], shop)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("recently"),
  });
}, 120_000);

test.for([
  [["calls", "--since", "2027-03-01T22:00"], /with its zone/],
  [["calls", "--since", "2027-02-30"], /a day in UTC/],
  [["calls", "--since", "1h", "--until", "2h"], /later than/],
  [["calls", "--status", "done"], /one or more of unstarted/],
  [["runs", "--open", "--status", "ready"], /cannot be used with/],
  [["prune"], /Say what to prune/],
  [["prune", "--principal", ""], /not empty/],
  [["prune", "r", "--all-tenants"], /one tenant/],
])("%j is refused", { timeout: 120_000 }, async ([args, cause]) => {
  expect(await onceward(args, openShop(scratch))).toEqual(refusal(2, cause));
});
