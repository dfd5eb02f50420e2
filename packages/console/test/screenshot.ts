// Takes the pictures in docs/images. After a build, in packages/console: npx tsx test/screenshot.ts
// Given a folder, it puts every page there instead, at both widths.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { signApproval, submitApproval } from "@onceward/core";
import { busyDay } from "../../cli/test/busy-day.ts";
import { launchChromium } from "../../cli/test/console-process.ts";
import { openShop } from "../../cli/test/shop.ts";
import { consoleOf, serve } from "./host.ts";

const IN_THE_DOCS = { "desktop-run": "console", "phone-review": "console-phone" };
const DEVICES = {
  desktop: { viewport: { width: 1200, height: 760 }, deviceScaleFactor: 1.5 },
  phone: { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true, deviceScaleFactor: 1.5 },
};

const [folder] = process.argv.slice(2);
const docs = fileURLToPath(new URL("../../../docs/images", import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "onceward-screenshot-"));
const shop = openShop(scratch);
await busyDay(shop);
const huge = await shop
  .ask("ticket-4835", "call_1", { orderId: "A-1090", cents: 720_000 })
  .then(({ request }) => request);
const ann = {
  actor: "ann@shop.example",
  groups: ["finance"],
  issuer: "shop-admin",
  privateKey: shop.issuer.privateKey,
};
await submitApproval(shop.open("ticket-4835"), signApproval(huge, { ...ann, decision: "approve" }));
const browser = await launchChromium();
const served = await serve(consoleOf(shop));

async function tour(device) {
  const page = await browser.newPage({ ...DEVICES[device], timezoneId: "UTC" });
  await page.context().addCookies([{ name: "user", value: "lead", url: served.origin }]);
  const press = (name) => page.getByRole("button", { name }).last().click();
  const follow = (name) => page.getByRole("link", { name }).first().click();
  async function take(name, text) {
    await page.getByText(text).first().waitFor();
    await page.locator(".arming:disabled").waitFor({ state: "detached" });
    await page.mouse.move(0, 0);
    const key = `${device}-${name}`;
    const path = folder ? join(folder, `${key}.png`) : IN_THE_DOCS[key] && join(docs, `${IN_THE_DOCS[key]}.png`);
    if (path) await page.screenshot({ path, fullPage: (await page.locator("dialog").count()) === 0 });
  }

  await page.goto(served.origin);
  await take("inbox", "Approvals");
  await press("Review");
  await take("review", "Policy says");
  await page.getByLabel("cents", { exact: true }).fill("540000");
  await take("edit", "Your edit");
  await press("Approve with");
  await take("confirm", "take this back");
  await press("Close");
  await follow("Search");
  await page.getByText("More filters").click();
  await take("search", "calls, newest first");
  await follow("Runs");
  await take("runs", "runs, newest first");
  await follow("ticket-4821");
  await page.locator("summary", { hasText: "call_2" }).click();
  await take("run", "Approved by");
  await press("Resolve");
  await page.getByLabel("It was not applied").check();
  await take("resolve", "When did you begin");
}

try {
  for (const device of Object.keys(DEVICES)) await tour(device);
} finally {
  served.stop();
  await Promise.all([browser.close(), shop.store.close()]);
  rmSync(scratch, { recursive: true });
}
