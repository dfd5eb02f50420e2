import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";

test("the ledger ends at zero, though the worker is killed while it undoes", async () => {
  const main = fileURLToPath(new URL("../src/main.ts", import.meta.url));
  const { stdout } = await promisify(execFile)(process.execPath, ["--import", "tsx", main]);
  expect(stdout).toMatch(/book_car: failed\nThe worker died of SIGKILL[\s\S]+The trip is undone\./);
  expect(stdout).toContain("Ledger: flight 900, hotel 600, hotel -600, flight -900. Balance: 0.");
});
