import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { available, freePort, startPostgres } from "@onceward-dev/services";
import { describe, expect, onTestFinished, test } from "vitest";
import { inShell, json, onceward } from "./command.ts";
import { refusal } from "./refusal.ts";
import { scratchFolder } from "./scratch-folder.ts";
import { openShop } from "./shop.ts";

const scratch = scratchFolder();

describe("a module", () => {
  test("is a store to the commands, and to those that they print", async () => {
    const shop = openShop(scratch);
    await shop.lose("r", "c", { cents: 5 });
    const { ONCEWARD_STORE, ...rest } = shop.env;
    const options = { env: { ...rest, OWN_STORE: ONCEWARD_STORE }, cwd: fileURLToPath(new URL(".", import.meta.url)) };
    const store = ["--store", "own-store.mjs"];

    const [{ command }] = (await json(["pending", ...store], options)).items;
    expect((await inShell(command.replace("STATUS", "applied --actor ann"), options)).code).toBe(0);
    expect((await json(["pending"], shop)).items).toEqual([]);
    const { findings } = await json(["doctor", ...store], options);
    expect(findings.map(({ status }) => status)).toEqual(["ok", "ok"]);
  });

  test.each([
    ["is missing", undefined, /Cannot find module/],
    ["has no default export", "export const store = {};", /journal.append is missing/],
    [
      "throws",
      'export default () => { throw new Error("no route to db://ann:hunter2@db"); };',
      /no route to db:..…@db/,
    ],
  ])("that %s is refused with the cause", async (_, source, message) => {
    const path = join(scratch, `${randomUUID()} #1.mjs`);
    if (source) writeFileSync(path, source);
    expect(await onceward(["pending", "--store", path])).toEqual(refusal(2, message));
  });
});

describe("a PostgreSQL URL", () => {
  test.each([
    ["postgres:/ann:hunter2@127.0.0.1/shop", /not a SQLite path/],
    ["host=127.0.0.1 password=hunter2", /not a SQLite path/],
    ["postgres://ann:hunter2#x@127.0.0.1/shop", /percent-encode/],
    ["postgres://ann:hunter2@127.0.0.1/shop?shema=a", /unknown parameter/],
  ])("like %s is refused without its password", async (address, message) => {
    const ended = await onceward(["runs", "--store", address]);
    expect(ended).toEqual(refusal(2, message));
    expect(ended.stderr).not.toContain("hunter2");
  });

  test("of a server that is down is exit code 3", async () => {
    const store = `postgres://ann@127.0.0.1:${await freePort()}/shop`;
    expect(await onceward(["pending", "--store", store])).toEqual(refusal(3, /ECONNREFUSED/));
  });

  test("with a mistyped schema is an error, and makes no store", async ({ skip }) => {
    skip(!(await available("postgres-service")));
    const { url, stop } = await startPostgres();
    onTestFinished(() => stop());
    const store = ["--store", `${url}?schema=mistyped`];
    expect(await onceward(["pending", ...store])).toEqual(refusal(2, /"mistyped" has none of Onceward's tables/));
    expect((await json(["doctor", ...store])).findings[1]).toMatchObject({ check: "schema", status: "error" });
  });
});
