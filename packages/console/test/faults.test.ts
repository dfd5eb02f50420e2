import { cancelCall, inspectCall, resolveCall, signApproval, submitApproval } from "@onceward/core";
import { readHistory } from "@onceward/core/audit";
import { available } from "@onceward-dev/services";
import { describe, expect, test } from "vitest";
import { scratchFolder } from "../../cli/test/scratch-folder.ts";
import { openShop } from "../../cli/test/shop.ts";
import { callLink, PHONE, runLink, withChromium } from "./browser.ts";

const scratch = scratchFolder();
const HOUR = 3_600_000;
const BIG = { orderId: "A-17", cents: 100_000 };
const SMALL = { cents: 5 };
const ATTEMPT = { toolCallId: "c", attempt: 1 };

const callOf = (shop) => inspectCall(shop.open("r"), "c");
const approve = (shop, request) =>
  submitApproval(
    shop.open("r"),
    signApproval(request, { decision: "approve", actor: "finance-lead", privateKey: shop.lead.privateKey }),
  );

async function notesOf(shop) {
  const notes = [];
  for await (const { kind, reason } of readHistory(shop.open("r"))) if (kind === "RESOLUTION") notes.push(reason);
  return notes;
}

async function lost(options?) {
  const shop = openShop(scratch, options);
  await shop.ago(HOUR, () => shop.lose("r", "c", SMALL));
  return shop;
}

async function fill(shop, from, to) {
  for (let n = from; n < to; n++) await shop.ask("r", `c${n}`, { n });
}

/** The next request of a route that is held. Once it is out, no earlier one can still bring news. */
const nextPoll = (page, route) => page.waitForRequest(new RegExp(`/api/${route}\\?`));

describe.skipIf(!(await available("chromium")))("no wrong tap", () => {
  const visit = withChromium();

  test("on a phone, a second tap 180 ms after the first does nothing, wherever it lands", async () => {
    const shop = openShop(scratch);
    await shop.ask("r", "c", BIG);
    const { page, button, sees } = await visit(shop, { ...PHONE, before: (page) => page.clock.install() });
    async function tapsInVain(first, targets) {
      await button(first).and(page.locator(":enabled")).waitFor();
      // From here the page's time moves only when told, so a slow machine cannot stretch the 180 ms.
      await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 5_000);
      await button(first).tap();
      while ((await button(targets[0]).count()) === 0) await page.clock.runFor(20);
      await page.clock.runFor(180);
      for (const name of targets) {
        await button(name).tap({ force: true });
        expect(await button(name).isDisabled()).toBe(true);
      }
      await page.clock.resume();
    }

    await tapsInVain("Review", ["Approve…", "Deny…", "Cancel this call…", "Close"]);
    await tapsInVain("Approve…", ["Yes, approve", "Go back"]);
    expect((await callOf(shop)).status).toBe("awaiting-approval");
    await button("Yes, approve").tap();
    await sees("Approved.");
    expect((await callOf(shop)).status).toBe("approved");
  });

  test("the second of two tabs that resolve one call is told that the first stands", async () => {
    const shop = await lost();
    const tabs = [await visit(shop, { at: callLink() }), await visit(shop, { at: callLink(), user: "on-call" })];
    for (const [index, { page, press }] of tabs.entries()) {
      await page.getByLabel("It was applied").check();
      await page.getByLabel("The result for the agent").fill(`{"id":"re_${index}"}`);
      await page.getByLabel("Note").fill(`note ${index}`);
      await press("Resolve…");
    }
    const release = await tabs[1].hold("call");
    await nextPoll(tabs[1].page, "call");
    await tabs[0].press("Yes, resolve");
    await tabs[0].sees("Resolved.");
    await tabs[1].press("Yes, resolve");
    await tabs[1].sees(/Nothing was recorded.*resolved as applied by finance-lead/);
    release();
    await tabs[1].sees("recorded first, and stands");
    await tabs[1].sees('"id": "re_0"');
    expect([(await callOf(shop)).result, await notesOf(shop)]).toEqual([{ id: "re_0" }, ["note 0"]]);
  });

  test("a denial that comes too late is shown as refused, although Escape closed its dialog", async () => {
    const shop = openShop(scratch);
    const { request } = await shop.ask("r", "c", BIG);
    const { page, press, sees, hold } = await visit(shop);
    const release = await hold("deny");
    await press("Review", "Deny…", "Yes, deny");
    await approve(shop, request);
    await page.keyboard.press("Escape");
    await page.locator("dialog").waitFor({ state: "detached" });
    release();
    await sees(/was not confirmed.*Nothing was recorded.*Approved by finance-lead/);
    await page.getByRole("link", { name: "Runs" }).click();
    expect(await page.locator(".refusal").count()).toBe(1);
  });

  test("a cancellation from a dialog that is out of date says what has changed, and asks again", async () => {
    const shop = openShop(scratch);
    const { request } = await shop.ask("r", "c", BIG);
    const { page, press, sees, hold } = await visit(shop, { at: callLink(), user: "on-call" });
    await press("Cancel this call…");
    const release = await hold("call");
    await nextPoll(page, "call");
    await approve(shop, request);
    await press("Yes, cancel");
    await sees("Nothing was recorded");
    release();
    await sees("has changed since you opened it");
    await page.getByRole("dialog").locator(".story").getByText("Approved by finance-lead").waitFor();
    expect((await callOf(shop)).status).toBe("approved");
    await press("Review it again", "Cancel this call…", "Yes, cancel");
    await sees("Cancelled.");
  });

  test("a resolution that a colleague has overtaken is withdrawn before it is sent", async () => {
    const shop = await lost();
    const { page, press, sees, button } = await visit(shop, { at: callLink() });
    await page.getByLabel("It was applied").check();
    await press("Resolve…");
    await resolveCall(shop.open("r"), ATTEMPT, { status: "not-applied", actor: "olga" });
    await sees("has changed since you opened it");
    await page.getByRole("dialog").getByText("resolved as not applied by olga").waitFor();
    expect(await button("Yes, resolve").count()).toBe(0);
  });

  test("a call whose retry was forbidden says so when it is opened again", async () => {
    const { page, press, sees, button } = await visit(await lost());
    await press("Resolve");
    await sees("The call may run again");
    await press("Forbid a retry…", "Yes, forbid");
    await sees("retry forbidden");
    await press("Resolve");
    await sees("A retry is forbidden, so it does not run again");
    expect(await page.getByText("may run again").count()).toBe(0);
    expect(await button("Forbid a retry").count()).toBe(0);
  });

  test("a server that pauses for 25 s gets a banner, and updates follow within seconds of its return", async () => {
    const shop = openShop(scratch);
    const { page, sees, hold } = await visit(shop, { before: (page) => page.clock.install() });
    await sees("Nothing needs a person");
    const release = await hold("inbox");
    await nextPoll(page, "inbox");
    await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 25_000);
    await sees("Not updated since");
    release();
    await page.getByText("Not updated since").waitFor({ state: "detached" });
    await shop.ask("r", "c", BIG);
    await page.clock.runFor(5_000);
    await sees("orderId: A-17");
  });

  test("a call that another run's key answered did not run, and links to the one that did", async () => {
    const shop = openShop(scratch);
    for (const run of ["first", "r"]) await shop.ask(run, "c", SMALL, { key: () => "A-17" });
    const { page, follow, sees } = await visit(shop, { at: runLink() });
    await sees("It did not run");
    expect(await page.locator("summary .badge").allTextContents()).toEqual(["did not run"]);
    expect(await page.locator(".badge.good").count()).toBe(0);
    await follow(/^call c of run first$/);
    await sees("It has succeeded");
    expect(page.url()).toContain(callLink("first"));
  });

  test("a run that another run's key holds up, and an expired request, give their reasons", async () => {
    const shop = openShop(scratch);
    await shop.ago(HOUR, () => shop.lose("first", "c", SMALL, { key: () => "A-17" }));
    await shop.ask("r", "c", SMALL, { key: () => "A-17" });
    await shop.ago(30 * HOUR, () => shop.ask("old", "c", BIG));
    const { page, url, follow, press, sees } = await visit(shop, { at: runLink() });
    await sees('Its business key is held by "c" in the run "first", whose outcome is unknown');
    expect(await page.locator(".badge").allTextContents()).toEqual(["held up", "held up"]);
    await follow("call c of run first");
    await sees("What does the provider say");

    await page.goto(url);
    await sees("It expired with no decision");
    await follow("old");
    await page.locator("summary .badge", { hasText: "expired" }).waitFor();
    await press("Details", "Dismiss…", "Yes, dismiss");
    await sees("Dismissed.");
  });

  test("each page of a growing run holds still, and the pages together miss no call", async () => {
    const shop = openShop(scratch);
    await fill(shop, 0, 45);
    const { page, follow, sees } = await visit(shop, { at: runLink() });
    const shown = () => page.locator("summary code").allTextContents();
    const ids = (from, to) => Array.from({ length: to - from }, (_, n) => `c${from + n}`);
    await sees("45 (20 shown)");
    await fill(shop, 45, 48);
    await sees("48 (23 shown)");
    expect(await shown()).toEqual(ids(25, 48));

    await follow("Earlier calls");
    await sees("48 (20 shown)");
    await fill(shop, 48, 55);
    await sees("55 (20 shown)");
    expect(await shown()).toEqual(ids(5, 25));
    await follow("Earlier calls");
    await sees("55 (5 shown)");
    await follow("Later calls");
    await sees("55 (20 shown)");
    expect(await shown()).toEqual(ids(5, 25));
  });

  test("the caret, a selection, the focus and the scroll outlast an update, and Back finds the place", async () => {
    const shop = openShop(scratch);
    await fill(shop, 0, 30);
    const { page, sees } = await visit(shop, { at: runLink() });
    const filter = page.getByLabel("Tool, call id");
    await filter.fill("refnd");
    for (const key of ["ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
    await fill(shop, 30, 31);
    await sees("31 (21 shown)");
    await page.keyboard.type("u");
    expect(await filter.inputValue()).toBe("refund");

    await page.locator("summary", { hasText: "c20" }).click();
    await page.locator("[open] .story span").first().selectText();
    await page.evaluate(() => scrollTo(0, 400));
    const place = () => page.evaluate(() => [String(getSelection()), scrollY]);
    const before = await place();
    expect(before).toEqual(["Asked for by support-agent", 400]);
    await fill(shop, 31, 32);
    await sees("32 (22 shown)");
    expect(await place()).toEqual(before);

    await page.getByRole("link", { name: "Earlier calls" }).scrollIntoViewIfNeeded();
    const [, left] = await place();
    await page.getByRole("link", { name: "Earlier calls" }).click();
    await sees("32 (10 shown)");
    await page.goBack();
    await sees("32 (22 shown)");
    expect(await page.evaluate(() => [scrollY, document.activeElement.textContent])).toEqual([left, "Earlier calls"]);
    expect(await page.locator("details[open] summary code").allTextContents()).toEqual(["c20"]);
  });

  test("not applied asks when the lookup was made, and waiting does not make an early one count", async () => {
    const shop = await lost({ settleMs: HOUR / 2 });
    const { page, press, sees } = await visit(shop, { at: callLink(), timezoneId: "UTC" });
    await page.getByLabel("It was not applied").check();
    await press("Resolve…");
    await sees("Say when you began the lookup");
    // The request has settled by now, but had not when this lookup began.
    await page.getByLabel("When did you begin").fill(new Date(Date.now() - 0.75 * HOUR).toJSON().slice(0, 16));
    await press("Resolve…");
    await sees("That lookup was too early");
    expect((await callOf(shop)).status).toBe("unknown");
    await press("I looked just now", "Resolve…", "Yes, resolve as not applied");
    await sees("Resolved.");
    expect((await callOf(shop)).status).toBe("unstarted");
  });

  test("a note or a number that would be changed is refused first, and what fits is stored as typed", async () => {
    const shop = await lost();
    const { page, press, sees, button } = await visit(shop, { at: callLink() });
    await sees("Up to 2,000 characters");
    await page.getByLabel("It was applied").check();
    await page.getByLabel("Note").fill("n".repeat(2_500));
    await sees("The note has 2,500 characters, and the limit is 2,000");
    await page.getByLabel("The result for the agent").fill('{"rate":0.12345678901234567890123}');
    await sees("would be stored as 0.12345678901234568");
    await press("Resolve…");
    expect(await button("Yes, resolve").count()).toBe(0);

    await page.getByLabel("Note").fill("n".repeat(2_000));
    await page.getByLabel("The result for the agent").fill('{"rate":"0.12345678901234567890123","fee":1.50}');
    await press("Resolve…", "Yes, resolve");
    await sees("Resolved.");
    expect((await callOf(shop)).result).toEqual({ rate: "0.12345678901234567890123", fee: 1.5 });
    expect(await notesOf(shop)).toEqual(["n".repeat(2_000)]);
  });

  test.each([
    ["a pointer", {}],
    ["a finger", PHONE],
  ])("items that come and go move no button under %s", async (_, device) => {
    const shop = openShop(scratch);
    await shop.ago(HOUR, () => shop.ask("above", "c", BIG));
    await shop.ask("r", "c", BIG);
    const { button, press, sees } = await visit(shop, device);
    const target = button("Review refund in r");
    await (device.hasTouch ? target.waitFor() : target.hover());
    const before = await target.boundingBox();
    await cancelCall(shop.open("above"), "c", { actor: "olga" });
    await shop.lose("urgent", "c", SMALL);
    await sees("Dealt with");
    await sees("Show 1 new");
    expect(await target.boundingBox()).toEqual(before);
    await press("Show 1 new");
    await sees("Unknown outcomes");
  });
});
