import { inspectBudget, policy } from "@onceward/core";
import { afterEach, expect, it, vi } from "vitest";
import { outcomeOf, textOf } from "./scene.ts";
import { approvers, operatorOf, shop } from "./shop.ts";
import { saying, wired } from "./wire.ts";

const HOUR_MS = 3_600_000;
const REFUNDS = { name: "refunds", amount: "cents", per: "order", limit: 100, windowMs: HOUR_MS };
const budgeted = (more = {}) => ({ approvers, tools: { refund: { budgets: [REFUNDS], ...more } } });
const spent = async (runtime, name) => (await inspectBudget(runtime, name, { tenant: "mcp:shop" })).spent;
afterEach(() => vi.useRealTimers());

it("holds racing windows to one budget for each value, until its window has passed", async () => {
  const { start, refunds, runtime } = shop({ ...budgeted(), callsPerRun: 2 });
  const hosts = await Promise.all([start(), start(), start()]);
  const replies = await Promise.all([...hosts, ...hosts].map(({ refund }) => refund("A", 30)));
  expect(
    replies
      .map((reply) => outcomeOf(reply)?.status ?? "ran")
      .sort()
      .join(),
  ).toBe("denied,denied,denied,ran,ran,ran");
  expect([refunds.length, await spent(runtime, "refunds/A")]).toEqual([3, 90]);
  expect(textOf(await hosts[0].refund("B", 100))).toBe("refund 4");
  vi.setSystemTime(Date.now() + 2 * HOUR_MS);
  expect(textOf(await hosts[0].refund("A", 100))).toBe("refund 5");
});

it("spends nothing on a replay, or on a call that the server turned away", async () => {
  const { start, runtime } = shop(budgeted());
  const { refund, call, loseReply, guard } = await start();
  await loseReply("A");
  expect(outcomeOf(await refund("A")).replayed).toBe(true);
  expect(textOf(await call("refund", { order: 7, cents: 50 }))).toContain("Input validation error");
  await guard.drain();
  expect([await spent(runtime, "refunds/A"), await spent(runtime, "refunds/7")]).toEqual([5, 0]);
});

it.each([
  [{ order: "A" }, "cents"],
  [{ order: "A", cents: "5" }, "cents"],
  [{ order: "A", cents: -5 }, "cents"],
  [{ order: "A", cents: 0.5 }, "cents"],
  [{ order: "A", cents: 2 ** 60 }, "cents"],
  [{ cents: 5 }, "order"],
  [{ order: ["A"], cents: 5 }, "order"],
])("denies %j, and names the argument", async (args, argument) => {
  const { result } = await wired(() => saying("paid"), budgeted()).call("refund", args);
  expect([outcomeOf(result).status, textOf(result)]).toEqual([
    "denied",
    expect.stringContaining(`"${argument}" must be`),
  ]);
});

it("counts calls when no amount is named, across the tools that share a name", async () => {
  const budgets = [{ name: "calls", limit: 2, windowMs: HOUR_MS }];
  const { call, store } = wired(() => saying("paid"), { tools: { refund: { budgets }, pay: { budgets } } });
  const replies = [await call("refund", {}), await call("pay", {}), await call("pay", {})];
  expect(replies.map(({ result }) => outcomeOf(result)?.status)).toEqual([undefined, undefined, "denied"]);
  expect(await spent(operatorOf(store).runtime, "calls")).toBe(2);
});

it("asks a person about a call that is over budget, and runs it once", async () => {
  const { start, decide } = shop(budgeted({ overBudget: "require-approval", approvers: ["finance-lead"] }));
  const { refund } = await start();
  expect(textOf(await refund("A", 80))).toBe("refund 1");
  const asked = await refund("A", 80);
  expect(textOf(asked)).toMatch(/needs approval from finance-lead.\n.*refunds\/A/);
  await decide(outcomeOf(asked), "approve");
  expect(textOf(await refund("A", 80))).toBe("refund 2");
  expect(outcomeOf(await refund("A", 80)).status).toBe("awaiting-approval");
});

it("refuses budgets that a policy in code would leave unchecked", async () => {
  const own = policy("shop", "1.0.0", () => "allow");
  await expect(shop({ ...budgeted(), policy: own }).start()).rejects.toThrow("policy decides every call");
});
