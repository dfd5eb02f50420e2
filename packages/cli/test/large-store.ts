// Times the console on a store of 100,000 runs. After a build, in packages/cli: npx tsx test/large-store.ts
import { mkdtempSync, rmSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { launchChromium, startConsole } from "./console-process.ts";
import { openShop } from "./shop.ts";

const RUNS = 100_000;
const AT_ONCE = 500;
const REPEATS = 5;

const scratch = mkdtempSync(join(tmpdir(), "onceward-large-"));
const shop = openShop(scratch);
// One run in 500 awaits approval.
const write = (n) => shop.ask(`run-${n}`, "c", { cents: n % 500 === 0 ? 20_000 : 5 });
for (let from = 0; from < RUNS; from += AT_ONCE) {
  await Promise.all(Array.from({ length: AT_ONCE }, (_, n) => write(from + n)));
}

const browser = await launchChromium();
const served = await startConsole(shop.env);
try {
  const page = await browser.newPage();
  await page.goto(served.url);
  const views = { "view=runs": ".results li", "runId=run-99999": ".track", "view=inbox": ".items li" };
  const times = new Map(Object.keys(views).map((view) => [view, []]));
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    for (const [view, selector] of Object.entries(views)) {
      const began = performance.now();
      await page.goto(`${served.origin}/?${view}`);
      await page.locator(selector).first().waitFor();
      times.get(view).push(Math.round(performance.now() - began));
    }
  }
  for (const [view, ms] of times) console.log(view, "ms:", ms.sort((first, second) => first - second).join(" "));
  console.log("load average:", loadavg()[0].toFixed(1));
} finally {
  await Promise.all([browser.close(), served.stop(), shop.store.close()]);
  rmSync(scratch, { recursive: true });
}
