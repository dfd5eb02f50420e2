import { available } from "@onceward-dev/services";
import { expect, onTestFinished, test } from "vitest";
import { launchChromium, startConsole } from "./console-process.ts";
import { scratchFolder } from "./scratch-folder.ts";
import { openShop } from "./shop.ts";

const scratch = scratchFolder();

test.skipIf(!(await available("chromium")))(
  "the printed address lets one person in, until the console stops",
  async () => {
    const shop = openShop(scratch);
    await shop.ask("r", "c", { cents: 20_000 });
    const [served, browser] = await Promise.all([startConsole(shop.env, ["--key", shop.lead.file]), launchChromium()]);
    onTestFinished(() => Promise.all([browser.close(), served.stop()]));
    const page = await browser.newPage();
    page.setDefaultTimeout(60_000);
    const sees = (text) => page.getByText(text).first().waitFor();

    await page.goto(`${served.origin}/#token=stale`);
    await sees("Open the address that");
    await page.goto(served.url);
    for (const name of ["Review", "Approve", "Yes, approve"]) await page.getByRole("button", { name }).click();
    await sees("Waiting for a worker");
    expect(page.url()).not.toContain("token");
    expect((await shop.ask("r", "c", { cents: 20_000 })).status).toBe("succeeded");

    await page.goto(`${served.origin}/#run?tenant=default&runId=r`);
    await sees("succeeded");
    await served.stop();
    await sees(/Not updated since .* does not answer/);
  },
);
