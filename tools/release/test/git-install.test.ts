import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { copyCheckout, scratchFolder } from "../src/scratch.ts";
import { UserProject } from "../src/user-project.ts";
import { manifestIn, ROOT } from "../src/workspace.ts";

const PROGRAM = `
  import { allowAll, callTool, createRuntime, defineTool, openTrajectory, sqliteStore } from "onceward";

  const store = sqliteStore({ path: "agent.db" });
  const refund = defineTool({ name: "refund", effect: "NON_IDEMPOTENT_WRITE", execute: () => ({ cents: 500 }) });
  const outcome = await callTool(openTrajectory(createRuntime({ store, policy: allowAll }), "run"), refund, {});
  if (outcome.status === "succeeded") console.log(outcome.result.cents, outcome.replayed ? "replayed" : "paid");
  await store.close();

  // @ts-expect-error: it would compile if the import had no types.
  export const mistake = () => sqliteStore(42);
`;

describe("npm install git+file://<checkout>, with no pnpm", () => {
  const scratch = scratchFolder();
  const project = new UserProject(join(scratch.path, "project"));

  beforeAll(async () => {
    const checkout = join(scratch.path, "checkout");
    await copyCheckout(checkout);
    await project.install("--omit=optional", `git+${pathToFileURL(checkout)}`);
    project.borrowSqliteDriver();
  });
  afterAll(scratch.remove);

  test("gives the command, whose demo passes", async () => {
    await expect(project.onceward("demo")).resolves.toMatch(/refund/i);
  });

  test("gives core and the SQLite store in one import, with types", async () => {
    await project.compile("program", PROGRAM);
    expect(await project.run(process.execPath, "program.js")).toBe("500 paid\n");
    expect(await project.run(process.execPath, "program.js")).toBe("500 replayed\n");
  });

  test("asks for the SQLite driver that the store does", () => {
    const { optionalDependencies } = manifestIn(join(project.path, "node_modules/onceward"));
    expect(optionalDependencies).toHaveProperty("better-sqlite3");
    expect(optionalDependencies).toEqual(manifestIn(join(ROOT, "packages/store-sqlite")).optionalDependencies);
  });
});
