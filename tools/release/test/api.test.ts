import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { apiReports, REPORTS } from "../src/api-reports.ts";

const ADVICE = "If the change is meant, run `npm run api` and add a changeset";

test("the build has the public API that api/ reports", async () => {
  const built = await apiReports();
  const committed = readdirSync(REPORTS);
  expect.soft([...built.keys()].sort(), `The entry points changed. ${ADVICE}`).toEqual(committed.sort());
  for (const file of committed.filter((name) => built.has(name))) {
    expect.soft(built.get(file), `api/${file} differs. ${ADVICE}`).toBe(readFileSync(join(REPORTS, file), "utf8"));
  }
});
