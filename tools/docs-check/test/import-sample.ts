import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readPage } from "../src/pages.ts";
import { samplesOf } from "../src/samples.ts";

/** Runs the sample of a page that contains `marker`, and returns what it exports. */
export async function importSample(pageName: string, marker: string) {
  const page = readPage(join(import.meta.dirname, "../../.."), pageName);
  const sample = samplesOf(page).find(({ code }) => code.includes(marker));
  if (!sample) throw new Error(`No sample of ${pageName} contains ${marker}.`);
  // Inside this package, so that the sample's imports resolve.
  const folder = mkdtempSync(join(import.meta.dirname, ".sample-"));
  try {
    writeFileSync(join(folder, "sample.ts"), sample.code);
    return await import(join(folder, "sample.ts"));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
