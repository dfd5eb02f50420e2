import { inspectCall } from "@onceward/core";
import { available } from "@onceward-dev/services";
import { describe, expect, test } from "vitest";
import { busyDay } from "../../cli/test/busy-day.ts";
import { scratchFolder } from "../../cli/test/scratch-folder.ts";
import { openShop } from "../../cli/test/shop.ts";
import { callLink, PHONE, runLink, violationsOn, withChromium } from "./browser.ts";

const scratch = scratchFolder();
const BIG = { cents: 20_000 };

const statusOf = async (shop, toolCallId = "c") => (await inspectCall(shop.open("r"), toolCallId)).status;

describe.skipIf(!(await available("chromium")))("the page", () => {
  const visit = withChromium();

  test("a request appears without a reload, and is approved by keyboard alone", async () => {
    const shop = openShop(scratch);
    const { page, button, sees } = await visit(shop);
    const keys = async (...names) => {
      for (const name of names) await page.keyboard.press(name);
    };
    const isArmed = (name) => button(name).and(page.locator(":enabled")).waitFor();
    await sees("Nothing needs a person");
    await shop.ask("r", "c", BIG);
    await sees("Approvals");
    await keys("Tab", "Tab");
    await shop.ask("later", "c", BIG);
    await page.getByRole("link", { name: "later" }).waitFor();
    await keys("Enter");
    await isArmed("Approve…");
    await keys("Enter", "Tab", "Tab", "Tab", "Tab", "Tab", "Tab", "Tab", "Enter");
    await isArmed("Yes, approve");
    await keys("Enter");
    expect(await statusOf(shop)).toBe("awaiting-approval");
    await keys("Tab", "Tab", "Tab", "Enter");
    await sees("Waiting for a worker");
    expect((await shop.ask("r", "c", BIG)).status).toBe("succeeded");
  });

  test("an action that changed after it was shown is not signed", async () => {
    const shop = openShop(scratch);
    await shop.ask("r", "c", BIG);
    const { page, press, sees, hold } = await visit(shop);
    await press("Review", "Approve…");
    await hold("call");
    await page.waitForRequest(/api\/call\?/);
    await shop.ask("r", "c", BIG, { version: "2" });
    await press("Yes, approve");
    await sees("Nothing was recorded");
    expect(await statusOf(shop)).toBe("awaiting-approval");
  });

  test("hostile arguments stay text, whole, and the call can be denied", async () => {
    const shop = openShop(scratch);
    const args = { ...BIG, note: `<img src=x>\u202e${"a\u200b".repeat(2_000)}end` };
    await shop.ask("r", "../<b>&c\u202e", args);
    const { page, press, sees } = await visit(shop);
    await press("Review");
    expect(JSON.parse(await page.locator("pre").textContent())).toEqual(args);
    expect((await page.locator("body").textContent()) + (await page.title())).not.toMatch(/[\u202e\u200b]/);
    expect(await page.locator("main img, dialog img, dialog b").count()).toBe(0);
    await press("Deny…", "Yes, deny");
    await sees("Denied.");
    expect(await statusOf(shop, "../<b>&c\u202e")).toBe("denied");
  });

  test("a person is offered only what their roles and the console's key allow", async () => {
    const shop = openShop(scratch);
    await shop.ask("r", "c", BIG);
    for (const [visitor, offered] of [
      [{ user: "viewer" }, []],
      [{ user: "on-call" }, ["Cancel this call…"]],
      [{ user: "approver" }, ["Deny…", "Approve…"]],
      [{ options: { signer: undefined } }, ["Cancel this call…"]],
    ]) {
      const { page, sees } = await visit(shop, { ...visitor, at: callLink() });
      await sees("Policy says");
      expect(await page.locator(".buttons button").allTextContents()).toEqual(offered);
    }
  });

  test.each([
    ["a desktop", {}],
    ["a phone in the dark", { ...PHONE, viewport: { width: 360, height: 740 }, colorScheme: "dark" }],
  ])("on %s every page has its own title, fits, and passes axe-core", async (_, device) => {
    const shop = openShop(scratch);
    await busyDay(shop);
    const { page, follow, press, sees } = await visit(shop, device);
    async function check(text, title) {
      await sees(text);
      await expect.poll(() => page.title(), { timeout: 30_000 }).toBe(`(4) ${title} · Onceward`);
      expect(await violationsOn(page)).toEqual([]);
      const overflows = await page
        .locator("html, dialog, .card")
        .evaluateAll((boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth).length);
      expect(overflows).toBe(0);
    }

    await check("orderId: A-0988", "Inbox");
    await press("Review");
    await check("Policy says", "Call call_1 · Inbox");
    expect(await page.locator("#dialog-title").textContent()).toMatch(/^refund .*orderId: A-0988/);
    await press("Deny…");
    await check("You cannot take this back", "Call call_1 · Inbox");
    await press("Close");
    await follow("Search");
    await page.getByText("More filters").click();
    await check("8 calls", "Search");
    await follow("Runs");
    await check("5 runs", "Runs");
    await follow("ticket-4821");
    await check(/^[A-Z][a-z]{2} \d+, \d{4}, \d\d:\d\d:\d\d$/, "Run ticket-4821");
    await press("Resolve");
    await page.getByLabel("It was not applied").check();
    await check("When did you begin", "Call call_5 · Run ticket-4821");
  });

  test("the timeline shows the waits, attempts and crash in order", async () => {
    const shop = openShop(scratch);
    await busyDay(shop);
    const { page } = await visit(shop, { ...PHONE, at: runLink("ticket-4821") });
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
  });

  test("a long run is filtered, and an early call that needs a person stays in view", async () => {
    const shop = openShop(scratch);
    await shop.ask("r", "early", BIG);
    for (let n = 0; n < 40; n++) await shop.ask("r", `c${n}`, { sku: `LAMP-${n}` });
    const { page, press, sees } = await visit(shop, { at: runLink() });
    const shown = () => page.locator("summary code").allTextContents();
    await sees("41 (21 shown)");
    expect((await shown())[0]).toBe("early");
    await page.getByLabel("Tool, call id").fill("lamp-7");
    await press("Filter");
    await sees("sku: LAMP-7");
    expect(await shown()).toEqual(["c7"]);
    await page.getByLabel("Tool, call id").clear();
    await page.getByLabel("Status").selectOption("Needs someone");
    await press("Filter");
    await sees("cents: 20000");
    expect(await shown()).toEqual(["early"]);
  });

  test("calls are found by an argument and by time, and runs are filtered and paged both ways", async () => {
    const shop = openShop(scratch);
    for (let n = 0; n < 55; n++) await shop.ago((n + 1) * 60_000, () => shop.ask(`run-${n}`, "c", { order: `A-${n}` }));
    await shop.ago(86_400_000, () => shop.lose("night", "c", { order: "a-17" }, { tenant: "acme" }));
    const { page, follow, press, sees } = await visit(shop, { user: "admin", at: "?view=calls", timezoneId: "UTC" });
    const runs = () => page.locator(".results a[href*=runId]:not([href*=toolCallId])").allTextContents();
    await page.getByLabel("Part of a run id, an argument").fill("A-17");
    await press("Search");
    await sees(/^2 calls/);
    expect(await runs()).toEqual(["run-17", "night"]);
    await page.getByText("More filters").click();
    await page.getByLabel("Until").fill(new Date(Date.now() - 43_200_000).toJSON().slice(0, 16));
    await press("Search");
    await sees("1 call,");
    await follow("order: a-17");
    await sees("socket hang up");
    await page.goBack();

    await follow("Runs");
    await follow("Older");
    await sees("night");
    expect(await runs()).toEqual(["run-50", "run-51", "run-52", "run-53", "run-54", "night"]);
    await follow("Newer");
    await sees(/^run-0$/);
    await page.getByLabel("Status").selectOption("Blocked");
    await page.getByLabel("Tenant").fill("acme");
    await press("Filter");
    await sees("1 run,");
    expect(await runs()).toEqual(["night"]);
  });

  test("a link survives a host's sign-in that ignores where to return, and a sign-in that fails does not loop", async () => {
    const shop = openShop(scratch);
    await shop.ask("r", "c", BIG);
    const visits = [];
    const before = (page) =>
      page.route(/\/login/, (login) => {
        visits.push(new URL(login.request().url()).searchParams.get("returnTo"));
        const cookie = visits.length > 1 && { "Set-Cookie": "user=lead" };
        return login.fulfill({ status: 302, headers: { Location: "/admin/agents", ...cookie } });
      });
    const { follow, sees } = await visit(shop, {
      user: null,
      at: callLink(),
      before,
      options: { signInUrl: "/login" },
    });
    await sees("You are not signed in");
    expect(visits).toEqual([`/admin/agents${callLink()}`]);
    await follow("Sign in");
    await sees('"cents": 20000');
  });

  test("it says when a run does not exist", async () => {
    await (await visit(openShop(scratch), { at: runLink("typo") })).sees('has no run "typo"');
  });
});
