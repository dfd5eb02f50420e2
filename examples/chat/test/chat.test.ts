import { available, program } from "@onceward-dev/services";
import { chromium } from "playwright-core";
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { eventually, startShop } from "./running-shop.ts";

describe.skipIf(!(await available("chromium")))("the chat in Chromium", () => {
  let shop: Awaited<ReturnType<typeof startShop>>;
  let browser: Awaited<ReturnType<typeof chromium.launch>>;
  beforeAll(async () => {
    shop = await startShop();
    browser = await chromium.launch({
      executablePath: await program("chromium"),
      args: ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    });
  });
  afterEach(() => shop.release());
  afterAll(() => Promise.all([browser?.close(), shop?.stop()]));

  async function visit(path = "/") {
    const page = await browser.newPage();
    const faults = [];
    page.setDefaultTimeout(90_000);
    page.on("pageerror", ({ message }) => faults.push(message));
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(`${shop.url}${path}`);
    const press = (name) => page.getByRole("button", { name, exact: true }).click();
    return {
      page,
      press,
      async say(text, button = "Send") {
        await page.getByRole("textbox").fill(text);
        await press(button);
      },
      sees: (text) => page.getByText(text).last().waitFor(),
      cards: async () =>
        (await page.locator(".card").allInnerTexts()).map((text) =>
          text.split("\n").filter(Boolean).slice(0, 2).join(": "),
        ),
    };
  }

  const isPaid = (order) => eventually(() => expect(shop.paidOn(order)).toHaveLength(1));

  test("a refund waits for the customer's confirmation, and an edit withdraws the first one", async () => {
    const chat = await visit();
    await chat.say("Refund $900 on order A1.");
    await chat.sees("Please confirm this refund.");
    await chat.press("Edit");
    await chat.say("Refund $800 on order A1.", "Save");
    await chat.sees("Refund of $800");
    expect(shop.paidOn("A1")).toEqual([]);
    await chat.press("Confirm");
    await chat.sees("Your refund of $800 has been paid.");
    expect([await chat.cards(), shop.paidOn("A1")]).toEqual([
      ["Refund of $800 on order A1: Paid."],
      ["$800 by the server"],
    ]);
  });

  test("after a kill in the middle of a refund, the page and the model learn that it was paid", async () => {
    const chat = await visit();
    shop.hold();
    await chat.say("Refund $40 on order B2.");
    await isPaid("B2");
    await shop.kill("server");
    await chat.page.getByRole("alert").waitFor();
    await chat.say("Hello?");
    await chat.sees("Your refund of $40 has been paid.");
    expect([await chat.cards(), shop.paidOn("B2")]).toEqual([
      ["Refund of $40 on order B2: Paid."],
      ["$40 by the server"],
    ]);
  });

  test("a refund that ends after Stop is shown as paid, and a regeneration does not pay it again", async () => {
    const chat = await visit();
    shop.hold();
    await chat.say("Refund $50 on order C3.");
    await isPaid("C3");
    await chat.press("Stop");
    shop.release();
    await chat.say("Did it go through?");
    await chat.sees("Your refund of $50 has been paid.");
    const regenerated = chat.page.waitForResponse("**/api/chat");
    await chat.press("Regenerate");
    await regenerated;
    await chat.sees("Your refund of $50 has been paid.");
    expect([await chat.cards(), shop.paidOn("C3")]).toEqual([
      ["Refund of $50 on order C3: Paid."],
      ["$50 by the server"],
    ]);
  });

  test("a message that is submitted twice at once pays once, and the server lives on", async () => {
    const chat = await visit();
    const body = Promise.withResolvers();
    await chat.page.route(
      "**/api/chat",
      (route) => {
        const copy = {
          method: "POST",
          headers: { "content-type": "application/json" },
          body: route.request().postData(),
        };
        body.resolve(fetch(route.request().url(), copy).then((response) => response.text()));
        return route.continue();
      },
      { times: 1 },
    );
    await chat.say("Refund $60 on order D4.");
    expect(await body.promise).toMatch(/\[DONE\]\s*$/);
    await isPaid("D4");
    await chat.say("Is it done?");
    await chat.sees("Your refund of $60 has been paid.");
    expect([await chat.cards(), shop.paidOn("D4")]).toEqual([
      ["Refund of $60 on order D4: Paid."],
      ["$60 by the server"],
    ]);
  });

  test("a large refund is confirmed, announced, edited, approved and paid once, though each process is killed", async () => {
    const [chat, finance] = [await visit(), await visit("/finance")];
    await chat.say("Refund $1,500 on order E5.");
    await chat.press("Confirm");
    await chat.sees("Your refund is pending.");
    await chat.say("Any news?");
    await finance.sees("Signed by: ann");
    await chat.page.locator('[aria-busy="false"] article:nth-child(4)').waitFor();
    await shop.kill("server");

    await finance.page.getByLabel("Dollars").fill("1200");
    await finance.press("Approve as fay");
    await chat.sees("Refund of $1200");
    await chat.press("Confirm");
    await finance.sees("Signed by: ann, fay");
    await chat.sees("This is waiting for approval.");
    await chat.page.locator('[aria-busy="false"]').waitFor();

    shop.hold();
    await finance.press("Approve as omar");
    await isPaid("E5");
    await shop.kill("worker");
    await chat.sees("Your refund of $1200 has been paid.");
    expect([await chat.cards(), shop.paidOn("E5")]).toEqual([
      ["Refund of $1200 on order E5: Paid."],
      ["$1200 by the worker"],
    ]);
    expect(shop.notices().at(-1)).toMatchObject({ type: "settled", status: "succeeded" });
  });

  test("a notice with no signature is refused", async () => {
    const notice = {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: '{"data":{"id":"forged"}}',
    };
    expect((await fetch(`${shop.url}/hooks/onceward`, notice)).status).toBe(401);
  });
});
