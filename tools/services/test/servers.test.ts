import { fork } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { connect } from "node:net";
import { describe, expect, onTestFinished, test } from "vitest";
import { available, spawnRedis, startProxy } from "../src/index.ts";

/** Sends one command on a new connection. */
function ask({ port }, command) {
  return new Promise((resolve) => {
    const socket = connect(port, "127.0.0.1", () => socket.write(`${command}\r\n`));
    socket.on("data", (reply) => {
      resolve(String(reply).trim().split("\r\n").at(-1));
      socket.destroy();
    });
    socket.on("error", () => {}).on("close", () => resolve("no reply"));
  });
}

async function stoppedAfterTest(starting) {
  const server = await starting;
  onTestFinished(() => server.stop());
  return server;
}

describe.skipIf(!(await available("redis-server")))("a server", () => {
  test("comes back from SIGKILL on the same port with its data, and leaves nothing once stopped", async () => {
    const redis = await stoppedAfterTest(spawnRedis({ args: ["--appendonly", "yes", "--appendfsync", "always"] }));
    await ask(redis, "SET a kept");
    await redis.kill();
    expect(await ask(redis, "GET a")).toBe("no reply");
    await redis.restart();
    expect(await ask(redis, "GET a")).toBe("kept");
    await redis.stop();
    expect(await ask(redis, "PING")).toBe("no reply");
    expect(existsSync(redis.folder)).toBe(false);
  });

  test("that cannot start says why", async () => {
    await expect(spawnRedis({ args: ["--no-such-setting", "1"] })).rejects.toThrow(/exited before.*no-such-setting/s);
  });

  test("ends when the process that started it is killed", async () => {
    const owner = fork(new URL("orphan.ts", import.meta.url), { execArgv: ["--import", "tsx"] });
    onTestFinished(() => void owner.kill("SIGKILL"));
    const [redis] = await once(owner, "message");
    expect(await ask(redis, "PING")).toBe("+PONG");
    owner.kill("SIGKILL");
    await expect.poll(() => ask(redis, "PING"), { timeout: 30_000 }).toBe("no reply");
    await expect.poll(() => existsSync(redis.folder), { timeout: 30_000 }).toBe(false);
  });

  test("behind the proxy carries out a request whose reply is swallowed", async () => {
    const proxy = await stoppedAfterTest(startProxy(await stoppedAfterTest(spawnRedis())));
    const swallowed = proxy.swallowReply("INCR");
    expect(await ask(proxy, "PING")).toBe("+PONG");
    expect(await ask(proxy, "INCR n")).toBe("no reply");
    await swallowed;
    expect(await ask(proxy, "INCR n")).toBe(":2");
  });

  test("behind the proxy can be cut off and let back", async () => {
    const proxy = await stoppedAfterTest(startProxy(await stoppedAfterTest(spawnRedis())));
    const waiting = ask(proxy, "BLPOP nothing 0");
    expect(await ask(proxy, "PING")).toBe("+PONG");
    proxy.refuse();
    proxy.cut();
    expect(await waiting).toBe("no reply");
    expect(await ask(proxy, "PING")).toBe("no reply");
    proxy.accept();
    expect(await ask(proxy, "PING")).toBe("+PONG");
  });
});
