import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { redisStore } from "@onceward/store-redis";
import { available, freePort, spawnRedis } from "@onceward-dev/services";
import { Cluster, Redis } from "ioredis";
import { describe, expect, onTestFinished, test } from "vitest";
import { json, onceward } from "./command.ts";
import { scratchFolder } from "./scratch-folder.ts";
import { openShop } from "./shop.ts";

const scratch = scratchFolder();

async function server(options?) {
  const redis = await spawnRedis(options);
  onTestFinished(() => redis.stop());
  return redis;
}

async function blockRun(client) {
  const shop = openShop(scratch, { wrap: () => redisStore({ client, onWarning() {} }) });
  await shop.lose("r", "c", {}).finally(() => client.disconnect());
}

const pendingAt = async (store) => (await json(["pending", "--store", store])).items;

test("a Sentinel's password is not repeated with a mistyped option", async () => {
  const { stderr } = await onceward(["pending", "--store=a.db", "--stor=redis://127.0.0.1?sentinelPassword=s3cret"]);
  expect(stderr).toMatch(/unknown option '--stor=redis/);
  expect(stderr).not.toContain("s3cret");
});

describe.skipIf(!(await available("redis-server")))("a Redis address", () => {
  test("reaches a numbered database through a Sentinel with a password, and is left out of printed commands", async () => {
    const master = await server();
    const sentinel = await server({
      args: ["--sentinel"],
      config: `sentinel monitor main 127.0.0.1 ${master.port} 1\nrequirepass s3cret\n`,
    });
    await blockRun(new Redis(`${master.url}/3`));
    const [{ command }] = await pendingAt(`${sentinel.url}/3?sentinel=main&sentinelPassword=s3cret`);
    expect(command).toBe("onceward resolve r c --attempt 1 --status STATUS");
  });

  test.for(["hostname", "ip"])(
    "reaches a TLS Cluster whose certificate names only a host, and whose nodes announce their %s",
    async (announced) => {
      const [cert, key] = ["pem", "key"].map((ending) => join(scratch, `${announced}.${ending}`));
      const certificate = "req -x509 -newkey ed25519 -nodes -subj /CN=test -addext subjectAltName=DNS:localhost";
      execFileSync("openssl", [...certificate.split(" "), "-out", cert, "-keyout", key], { stdio: "ignore" });
      const tlsPort = await freePort();
      const { url } = await server({
        config: `cluster-enabled yes
        cluster-port ${await freePort()}
        cluster-announce-ip 127.0.0.1
        cluster-announce-hostname localhost
        cluster-preferred-endpoint-type ${announced}
        tls-port ${tlsPort}
        tls-cluster yes
        tls-auth-clients no
        tls-cert-file ${cert}
        tls-key-file ${key}
        tls-ca-cert-file ${cert}`,
      });
      const admin = new Redis(url);
      onTestFinished(() => admin.disconnect());
      await admin.call("cluster", "addslotsrange", 0, 16_383);
      await expect.poll(() => admin.call("cluster", "info"), { timeout: 60_000 }).toContain("cluster_state:ok");
      await blockRun(new Redis(url));

      const pending = (host) =>
        onceward(["pending", "--json", "--store", `rediss://${host}:${tlsPort}?cluster=true`], {
          env: { NODE_EXTRA_CA_CERTS: cert },
        });
      const [byName, byAddress] = await Promise.all([pending("localhost"), pending("127.0.0.1")]);
      expect(byName.stdout, byName.stderr).toContain('"runId": "r"');
      expect(byAddress).toMatchObject({ stdout: "", stderr: expect.stringContaining("store-unavailable") });
    },
  );

  test("reaches a Cluster", async () => {
    const bus = ["--cluster-port", String(await freePort()), "--cluster-announce-ip", "127.0.0.1"];
    const { url, host, port } = await server({ args: ["--cluster-enabled", "yes", ...bus] });
    const admin = new Redis(url);
    onTestFinished(() => admin.disconnect());
    await admin.call("cluster", "addslotsrange", 0, 16_383);
    await expect.poll(() => admin.call("cluster", "info"), { timeout: 60_000 }).toContain("cluster_state:ok");
    await blockRun(new Cluster([{ host, port }]));
    expect(await pendingAt(`${url}?cluster=true`)).toMatchObject([{ runId: "r" }]);
  });
});
