import { readFileSync } from "node:fs";
import { freePort } from "@onceward-dev/services";
import { Redis } from "ioredis";
import { expect, test } from "vitest";
import { redisStore } from "../src/index.ts";

const port = await freePort();
const idleClient = () => new Redis({ host: "127.0.0.1", port, lazyConnect: true });
const client = idleClient();

test.for([
  ["`client`", undefined],
  ["`client`", { client: "redis://127.0.0.1" }],
  ["`lockClients`", { client, lockClients: client }],
  ["odd number", { client, lockClients: [] }],
  ["odd number", { client, lockClients: [client, idleClient()] }],
  ["different clients", { client, lockClients: [client, client, idleClient()] }],
  ["`prefix`", { client, prefix: "" }],
  ["`prefix`", { client, prefix: "{app}" }],
  ["`durability`", { client, durability: "fsync" }],
  ["`durability.replicas`", { client, durability: { replicas: -1 } }],
  ["`durability.fsync`", { client, durability: { fsync: "yes" } }],
  ["`durability.replica` is not an option", { client, durability: { replica: 1 } }],
  ["`durable` is not an option", { client, durable: true }],
  ["`allowEviction`", { client, allowEviction: "false" }],
  ["`timeoutMs`", { client, timeoutMs: 0 }],
  ["`onWarning`", { client, onWarning: false }],
])("a bad option is refused with a message about %s", ([text, options]) => {
  expect(() => redisStore(options)).toThrow(
    expect.objectContaining({ code: "invalid-config", message: expect.stringContaining(text) }),
  );
});

test("making a store sends nothing", async () => {
  await redisStore({ client }).close();
  expect(client.status).toBe("wait");
});

test("the published types do not need redlock's, which do not resolve", () => {
  const types = readFileSync(new URL("../dist/index.d.ts", import.meta.url), "utf8");
  expect(types).toContain("declare function redisStore");
  expect(types).not.toMatch(/["']redlock/);
});
