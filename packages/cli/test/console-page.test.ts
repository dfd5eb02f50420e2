import { inspectCall } from "@onceward/core";
import { available } from "@onceward-dev/services";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { busyDay } from "./busy-day.ts";
import { launchChromium, startConsole } from "./console-process.ts";
import { scratchFolder } from "./scratch-folder.ts";
import { openShop } from "./shop.ts";

const scratch = scratchFolder();
const BIG = { cents: 20_000 };

describe.skipIf(!(await available("chromium")))("the console in Chromium", () => {
  let browser: Awaited<ReturnType<typeof launchChromium>>;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  async function visit(shop, { args = ["--key", shop.lead.file], ...options } = {}) {
    const served = await startConsole(shop.env, args);
    const page = await browser.newPage(options);
    const faults = [];
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /Content Security|Trusted/.test(message.text()) && faults.push(message.text()));
    page.on("request", (sent) => sent.url().startsWith(served.origin) || faults.push(sent.url()));
    onTestFinished(async () => {
      await Promise.all([page.close(), served.stop()]);
      expect(faults).toEqual([]);
    });
    await page.goto(served.url);
    const press = (name) => page.getByRole("button", { name }).first().click();
    const sees = (text) => page.getByText(text).first().waitFor();
    return { page, served, press, sees };
  }

  const statusOf = async (shop, toolCallId = "c") => (await inspectCall(shop.open("r"), toolCallId)).status;

  test("a request appears without a reload, and is approved by keyboard alone", async () => {
    const shop = openShop(scratch);
    const { page, sees } = await visit(shop);
    await sees("Nothing needs a person");
    expect(page.url()).not.toContain("token");
    await shop.ask("r", "c", BIG);
    await sees("Approvals");
    expect(await page.title()).toBe("(1) Onceward");

    const keys = async (...names) => {
      for (const name of names) await page.keyboard.press(name);
    };
    await keys("Tab", "Tab");
    await shop.ask("later", "c", BIG);
    await page.getByRole("link", { name: "later" }).waitFor();
    await keys("Enter");
    await sees('"cents": 20000');
    await keys("Enter");
    expect(await statusOf(shop)).toBe("awaiting-approval");
    await keys("Tab", "Tab", "Tab", "Tab", "Tab", "Enter");
    await sees("Waiting for a worker");
    expect((await shop.ask("r", "c", BIG)).status).toBe("succeeded");
  });

  test("an action that changed after it was shown is not signed", async () => {
    const shop = openShop(scratch);
    await shop.ask("r", "c", BIG);
    const { press, sees } = await visit(shop);
    await press("Review");
    await sees("version 1");
    await shop.ask("r", "c", BIG, { version: "2" });
    await press("Approve");
    await sees("not the one that you reviewed");
    expect(await statusOf(shop)).toBe("awaiting-approval");
  });

  test("hostile arguments stay text, whole, and the call can be denied", async () => {
    const shop = openShop(scratch);
    const args = { ...BIG, note: `<img src=x>\u202e${"a\u200b".repeat(2_000)}end` };
    await shop.ask("r", "../<b>&c", args);
    const { page, press, sees } = await visit(shop);
    await press("Review");
    const shown = await page.locator("pre").textContent();
    expect(shown).toMatch(/^[\n -~]*$/);
    expect(JSON.parse(shown)).toEqual(args);
    expect(await page.locator("main img, dialog img, dialog b").count()).toBe(0);
    await press("Deny");
    await sees("Denied.");
    expect(await statusOf(shop, "../<b>&c")).toBe("denied");
  });

  test("without a key it resolves and cancels, and cannot sign", async () => {
    const shop = openShop(scratch, { settleMs: 3_600_000 });
    await shop.ask("r", "big", BIG);
    await shop.lose("r", "c", { cents: 5 });
    const { page, press, sees } = await visit(shop, { args: ["--actor", "on-call"] });
    const dialog = page.getByRole("dialog");
    await press("Resolve");
    await page.getByLabel("It was not applied").check();
    await dialog.getByRole("button", { name: "Resolve" }).click();
    await sees("may still reach its provider");
    await page.getByLabel("It was applied").check();
    await page.getByLabel("The result for the agent").fill('{"refundId":"re_found"}');
    await dialog.getByRole("button", { name: "Resolve" }).click();
    await sees("Resolved.");
    expect((await shop.ask("r", "c", { cents: 5 })).result).toEqual({ refundId: "re_found" });

    await press("Review");
    expect(await page.getByRole("button", { name: "Approve" }).isDisabled()).toBe(true);
    await press("Cancel this call");
    await sees("Cancelled.");
    expect(await statusOf(shop, "big")).toBe("cancelled");
  });

  test("at phone width the timeline shows the waits, attempts and crash in order, and nothing overflows", async () => {
    const shop = openShop(scratch);
    await busyDay(shop);
    const { page, press, sees } = await visit(shop, { viewport: { width: 360, height: 740 }, colorScheme: "dark" });
    const overflow = (selector) => page.locator(selector).evaluate((box) => box.scrollWidth - box.clientWidth);
    await sees("Unknown outcomes");
    expect(await overflow("html")).toBe(0);
    await page.getByRole("link", { name: "Runs" }).click();
    await page.locator("table").waitFor();
    expect(await overflow(".card")).toBe(0);
    await page.getByRole("link", { name: "ticket-4821" }).click();
    const row = page.locator("summary", { hasText: "call_2" });
    await row.waitFor();
    const drawn = await row
      .locator(".bar, .crash")
      .evaluateAll((parts) => parts.map((part) => [part.getBoundingClientRect().right, part.className]));
    expect(drawn.sort(([first], [second]) => first - second).map(([, name]) => name)).toEqual([
      "bar approval",
      "bar running",
      "mark crash",
      "bar unknown",
      "bar running",
    ]);
    expect(await overflow("html")).toBe(0);
    await press("Resolve");
    await sees("Idempotency key");
    expect(await overflow("dialog")).toBe(0);
  });

  test("runs and calls are paged, and an early call that needs a person stays in view", async () => {
    const shop = openShop(scratch);
    await shop.ask("r", "early", BIG);
    await Promise.all(
      Array.from({ length: 60 }, (_, n) => [shop.ask("r", `c${n}`, { n }), shop.ask(`run-${n}`, "c", {})]).flat(),
    );
    const { page, press, sees } = await visit(shop);
    await page.getByRole("link", { name: "Runs" }).click();
    await page.getByRole("link", { name: "Next page" }).click();
    await sees("First page");
    expect(await page.locator("tbody tr").count()).toBe(11);
    await page.getByLabel("Run id").fill("r");
    await press("Go to run");
    await sees("61 (21 shown)");
    expect(await page.locator("summary").first().textContent()).toContain("early");
    await page.getByRole("link", { name: "Earlier calls" }).click();
    await sees("61 (20 shown)");
  });

  test("it says when a run does not exist, the token is stale, or the console has stopped", async () => {
    const { page, served, sees } = await visit(openShop(scratch));
    await sees("Nothing needs a person");
    await page.goto(`${served.origin}/#run?tenant=default&runId=typo`);
    await sees('has no run "typo"');
    await page.goto(`${served.origin}/#token=stale`);
    await sees("Open the address that");
    await page.goto(served.url);
    await sees("Nothing needs a person");
    await served.stop();
    await sees(/Not updated since .* does not answer/);
  });
});
