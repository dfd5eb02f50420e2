import axe from "axe-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchChromium } from "../../cli/test/console-process.ts";
import { consoleOf, serve } from "./host.ts";

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/** Starts Chromium for a suite, and returns what opens a shop's console in a new tab. Call it outside any test. */
export function withChromium() {
  let browser: Awaited<ReturnType<typeof launchChromium>>;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  return async function visit(shop, { user = "lead", at = "", before, options, ...device } = {}) {
    const { origin, stop } = await serve(consoleOf(shop, options));
    const page = await browser.newPage({ timezoneId: "Asia/Kolkata", locale: "en-US", ...device });
    const faults = [];
    page.setDefaultTimeout(Number(process.env.PAGE_TIMEOUT_MS ?? 60_000));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /Content Security|Trusted/.test(message.text()) && faults.push(message.text()));
    page.on("request", (sent) => sent.url().startsWith(origin) || faults.push(sent.url()));
    onTestFinished(async () => {
      await page.close();
      stop();
      expect(faults).toEqual([]);
    });
    if (user) await page.context().addCookies([{ name: "user", value: user, url: origin }]);
    await before?.(page);
    const url = `${origin}/admin/agents`;
    await page.goto(url + at);

    // With a dialog open, the buttons behind it are out of reach.
    const button = (name) => page.locator("dialog, body:not(:has(dialog))").getByRole("button", { name }).first();
    return {
      page,
      url,
      button,
      async press(...names) {
        for (const name of names) await button(name).click();
      },
      follow: (name) => page.getByRole("link", { name }).first().click(),
      sees: (text) => page.getByText(text).filter({ visible: true }).first().waitFor(),
      /** Holds back a route's requests, until the function that it returns is called. */
      async hold(route) {
        let release: () => void;
        const released = new Promise((resolve) => {
          release = resolve;
        });
        await page.route(new RegExp(`/api/${route}(\\?|$)`), (held) =>
          released.then(() => held.continue()).catch(() => {}),
        );
        return release;
      },
    };
  };
}

/** What axe-core finds wrong with the page as it stands. */
export async function violationsOn(page) {
  await page.locator(".arming:disabled").waitFor({ state: "detached" });
  if (!(await page.evaluate('"axe" in window'))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run()");
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

export const callLink = (runId = "r") => `?tenant=default&runId=${runId}&toolCallId=c`;
export const runLink = (runId = "r") => `?tenant=default&runId=${runId}`;
