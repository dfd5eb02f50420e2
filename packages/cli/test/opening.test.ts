import { randomBytes } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { encryptedStore } from "@onceward/core";
import { available, freePort, spawnRedis } from "@onceward-dev/services";
import { describe, expect, onTestFinished, test } from "vitest";
import { BIN, json, onceward, run } from "./command.ts";
import { refusal } from "./refusal.ts";
import { scratchFolder } from "./scratch-folder.ts";
import { openShop } from "./shop.ts";

const scratch = scratchFolder();

test("a mistyped path is an error, and makes no store", async () => {
  const path = join(scratch, "agnet.db");
  expect(await onceward(["pending", "--store", path])).toEqual(refusal(2, /no Onceward store/));
  expect(existsSync(path)).toBe(false);
});

test.each([
  ["--store", "redis:/:hunter2@127.0.0.1", /not a SQLite path/],
  ["--store", "redis://:hunter2/x@127.0.0.1", /percent-encode/],
  ["--store", "redis://:hunter2@127.0.0.1?prefx=a", /unknown parameter/],
  ["--store", "dynamodb://key:hunter2@table", /must be dynamodb:/],
  ["--stor=redis://:hunter2@127.0.0.1", "--store=agent.db", /unknown option/],
])("%s %s is refused without its password", async (flag, value, message) => {
  const ended = await onceward(["runs", flag, value]);
  expect(ended).toEqual(refusal(2, message));
  expect(ended.stderr).not.toContain("hunter2");
});

test("a server that is down is exit code 3, and never an empty inbox", async () => {
  const store = `redis://127.0.0.1:${await freePort()}`;
  expect(await onceward(["pending", "--store", store])).toEqual(refusal(3, /store-unavailable/));
});

test.skipIf(!(await available("redis-server")))("doctor signs in to Redis, and reports eviction", async () => {
  const redis = await spawnRedis({ args: ["--maxmemory", "100mb", "--maxmemory-policy", "allkeys-lru"] });
  onTestFinished(() => redis.stop());
  const client = new (await import("ioredis")).Redis(redis.url);
  await client.config("SET", "requirepass", "hunter/2#").finally(() => client.disconnect());
  const { stdout, stderr, code } = await onceward([
    "doctor",
    "--store",
    `redis://:hunter%2F2%23@${redis.host}:${redis.port}`,
  ]);
  expect(stdout).toMatch(/^ok +reachability[\s\S]*^error +eviction/m);
  expect(stdout + stderr).not.toContain("hunter");
  expect(code).toBe(1);
});

test("a missing adapter is named with its install command", async () => {
  const [source, copy] = [dirname(dirname(BIN)), join(scratch, "installed")];
  for (const part of ["package.json", "bin", "dist"]) cpSync(join(source, part), join(copy, part), { recursive: true });
  const { dependencies } = JSON.parse(readFileSync(join(source, "package.json"), "utf8"));
  for (const name of ["@onceward/core", ...Object.keys(dependencies)]) {
    mkdirSync(dirname(join(copy, "node_modules", name)), { recursive: true });
    symlinkSync(realpathSync(join(source, "node_modules", name)), join(copy, "node_modules", name));
  }
  const store = `redis://127.0.0.1:${await freePort()}`;
  const ended = await run(process.execPath, [join(copy, "bin/onceward.js"), "pending", "--store", store]);
  expect(ended).toEqual(refusal(2, /npm install @onceward\/store-redis ioredis/));
});

describe("an encrypted store", async () => {
  const [old, fresh] = [1, 2].map(() => randomBytes(32).toString("base64"));
  const shop = openShop(scratch, { wrap: (store) => encryptedStore(store, [{ id: "old", key: old }]) });
  await shop.lose("r", "c", { cents: 5 });
  const withKeys = (keys) => ({ env: { ...shop.env, ONCEWARD_ENCRYPTION_KEYS: keys } });

  test("opens with a key file as an editor saves it", async () => {
    const file = join(scratch, "keys.txt");
    writeFileSync(file, `\ufeff# Newest first\r\nfresh: ${fresh} \r\n\r\nold:${old}`);
    const [{ command }] = (await json(["pending", "--encryption-keys", file], shop)).items;
    expect(command).toContain(`--encryption-keys ${file}`);
  });

  test.each([
    ["no keys", shop, 4, /is encrypted/],
    ["a missing key", withKeys(`fresh:${fresh}`), 4, /needs the key "old"/],
    ["a wrong key", withKeys(`old:${fresh}`), 4, /the key is wrong/],
    ["a key with no id", withKeys(old), 2, /Line 1 of ONCEWARD_ENCRYPTION_KEYS is not a key/],
    [
      "a key in place of its file",
      { env: { ...shop.env, ONCEWARD_ENCRYPTION_KEYS_FILE: `old:${old}` } },
      2,
      /takes a file/,
    ],
    ["an empty variable", withKeys(""), 2, /holds no key/],
  ])("never looks empty with %s", async (_, options, code, message) => {
    const ended = await onceward(["pending"], options);
    expect(ended).toEqual(refusal(code, message));
    expect(ended.stderr).not.toContain(old);
  });

  test("fails doctor without its keys", async () => {
    expect((await json(["doctor"], shop)).findings.at(-1)).toMatchObject({ check: "runs", status: "error" });
  });
});

test("a damaged run is reported, and hides no other", async () => {
  const shop = openShop(scratch);
  await shop.lose("whole", "c", {});
  await shop.store.journal.append("run/default/damaged", 0, "nonce\nnot a node", true);
  const { stdout, stderr, code } = await onceward(["pending"], shop);
  expect(stdout).toMatch(/onceward resolve whole c/);
  expect(stderr).toMatch(/journal-corrupt: run "damaged"/);
  expect(code).toBe(4);
});
