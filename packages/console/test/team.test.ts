import { callTool, defineTool, inspectCall, undoRun } from "@onceward/core";
import { readHistory } from "@onceward/core/audit";
import { available } from "@onceward-dev/services";
import { describe, expect, test } from "vitest";
import { scratchFolder } from "../../cli/test/scratch-folder.ts";
import { openShop } from "../../cli/test/shop.ts";
import { callLink, PHONE, runLink, violationsOn, withChromium } from "./browser.ts";
import { asIssuer, ask, consoleOf } from "./host.ts";

const scratch = scratchFolder();
const HUGE = { orderId: "A-17", cents: 900_000, memo: "Damaged" };

async function awaiting() {
  const shop = openShop(scratch);
  const { request } = await shop.ask("r", "c", HUGE);
  return { shop, body: { tenant: "default", runId: "r", toolCallId: "c", digest: request.actionDigest } };
}

async function overBudget() {
  const shop = openShop(scratch);
  const credit = (runId, cents) => shop.ask(runId, "c", { customer: "c-17", cents }, { name: "goodwill_credit" });
  await credit("first", 4_000);
  return { shop, credit, request: (await credit("r", 2_000)).request };
}

test("it signs as an issuer, for the person and groups that the host gave and no others", async () => {
  const { shop, body } = await awaiting();
  const handler = consoleOf(shop, asIssuer(shop));
  expect((await ask(handler, "sid", "approve", { ...body, groups: ["finance"] })).reply.message).toMatch(/only from/);
  expect((await ask(handler, "lead", "approve", body)).reply.message).toMatch(/has a key of their own/);
  expect((await ask(consoleOf(shop), "ann", "approve", body)).reply.message).toMatch(/only from/);
  expect((await ask(handler, "ann", "approve", { ...body, edit: '{"orderId":"A-18"}' })).status).toBe(409);
  expect((await ask(handler, "ann", "approve", body)).reply.message).toMatch(/^Signed. It has 1 of 2 approvals/);
  const signatures = [];
  for await (const node of readHistory(shop.open("r"))) if (node.kind === "SIGNATURE") signatures.push(node);
  expect(signatures).toMatchObject([{ actor: "ann@shop.example", issuer: "shop-admin", groups: ["finance"] }]);
});

test("a digest alone does not approve over a budget", async () => {
  const { shop, request } = await overBudget();
  const body = { tenant: "default", runId: "r", toolCallId: "c", digest: request.actionDigest };
  expect((await ask(consoleOf(shop), "lead", "approve", body)).reply.message).toMatch(/over a budget/);
});

describe.skipIf(!(await available("chromium")))("a team in Chromium", () => {
  const visit = withChromium();

  test("one person edits and signs, the next sees the difference and completes the quorum", async () => {
    const { shop } = await awaiting();
    const lead = await visit(shop, { at: callLink() });
    const ann = await visit(shop, { ...PHONE, at: callLink(), user: "ann", options: asIssuer(shop) });
    await ann.sees("0 of 2 approvals");
    await ann.page.getByLabel("cents", { exact: true }).fill("600,000");
    await ann.sees("Write cents as a plain number");
    await ann.page.getByLabel("cents", { exact: true }).fill("600000");
    await ann.sees("+ cents: 600000");
    expect(await violationsOn(ann.page)).toEqual([]);
    await ann.press("Approve with your edit…", "Yes, approve with your edit");
    await ann.sees(/^Signed. It has 1 of 2 approvals/);
    await ann.press("Review");
    await ann.sees("You have approved these arguments");
    expect(await ann.button("Approve").count()).toBe(0);

    await lead.sees("− cents: 900000");
    await lead.press("Review it again");
    await lead.sees("Edited by ann@shop.example");
    expect(await lead.page.locator(".quorum li").allTextContents()).toEqual([
      "finance-leadneeded",
      "ann@shop.example, as someone in financesigned",
    ]);
    await lead.press("Approve…", "Yes, approve");
    await lead.sees(/^Approved\./);
    await shop.ask("r", "c", HUGE);
    expect(shop.effects).toEqual([{ ...HUGE, cents: 600_000 }]);
  });

  test("an undo shows what it took back and kept, and one that waits for a worker can be stopped", async () => {
    const shop = openShop(scratch);
    const tool = (name, undo?) =>
      defineTool({ name, effect: "NON_IDEMPOTENT_WRITE", execute: () => ({ ref: name }), undo });
    const tools = [tool("book_flight", { execute() {} }), tool("send_email"), tool("book_hotel", { execute() {} })];
    for (const each of tools) await callTool(shop.open("r"), each, { trip: 7 }, { toolCallId: each.name });
    await undoRun(shop.open("r"), { id: "car-failed", actor: "trip-agent", tools: tools.slice(1) });

    const { page, follow, press, sees } = await visit(shop, { ...PHONE, at: runLink() });
    const badges = (within) => page.locator(`${within} .badge`).allTextContents();
    await sees("Asked for by trip-agent");
    expect(await badges(".heading")).toEqual(["undoing"]);
    expect(await badges("summary")).toEqual(["to be undone", "succeeded", "undone", "succeeded"]);
    expect(await badges(".undo li")).toEqual(["undone", "kept", "pending"]);
    expect(await violationsOn(page)).toEqual([]);
    await follow("is to undo call book_hotel");
    await page.getByRole("heading", { name: "book_hotel.undo" }).waitFor();
    await press("Close", "Details book_flight", "Stop the undo…", "Yes, stop the undo");
    await sees("The undo is stopped");
    await sees("It stopped, so that call and those before it still stand");
  });

  test("a request over budget says so at each step, and leads to what the budget was spent on", async () => {
    const { shop, credit } = await overBudget();
    const { page, follow, press, sees } = await visit(shop, { at: callLink() });
    await follow("goodwill/c-17 has spent 4,000 of 5,000");
    await sees("call c of run first");
    expect(await violationsOn(page)).toEqual([]);
    await page.goBack();
    await press("Approve…", "Yes, approve over budget");
    await sees(/^Approved\./);
    await credit("r", 2_000);
    expect((await inspectCall(shop.open("r"), "c")).status).toBe("succeeded");
    await follow("Budgets");
    await page.getByLabel("Budget's name").fill("goodwill/c-17");
    await press("Look up");
    await sees("has spent 6,000 of 5,000");
  });
});
