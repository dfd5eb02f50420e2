// Takes docs/images/console.png. After a build, in packages/cli: npx tsx test/screenshot.ts
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { busyDay } from "./busy-day.ts";
import { launchChromium, startConsole } from "./console-process.ts";
import { openShop } from "./shop.ts";

const scratch = mkdtempSync(join(tmpdir(), "onceward-screenshot-"));
const shop = openShop(scratch);
await busyDay(shop);
const browser = await launchChromium();
const served = await startConsole(shop.env, ["--key", shop.lead.file]);
try {
  const page = await browser.newPage({
    viewport: { width: 1200, height: 600 },
    deviceScaleFactor: 1.5,
    timezoneId: "UTC",
  });
  await page.goto(served.url);
  await page.getByRole("link", { name: "ticket-4821" }).click();
  await page.locator("summary", { hasText: "call_2" }).click();
  await page.mouse.move(0, 0);
  const path = fileURLToPath(new URL("../../../docs/images/console.png", import.meta.url));
  await page.screenshot({ path, fullPage: true });
} finally {
  await Promise.all([browser.close(), served.stop(), shop.store.close()]);
  rmSync(scratch, { recursive: true });
}
