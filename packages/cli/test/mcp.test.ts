import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";
import { available, spawnRedis } from "@onceward-dev/services";
import { Redis } from "ioredis";
import { beforeEach, describe, expect, onTestFinished, test } from "vitest";

const BIN = join(import.meta.dirname, "../bin/onceward.js");
const hasRedis = await available("redis-server");

// Each call leaves a line in `paid`. A call for the order "crash" then kills the server, and "slow" waits for `go`.
const SERVER = `
const fs = require("node:fs");
require("node:readline").createInterface({ input: process.stdin }).on("line", async (line) => {
  const { id, method, params } = JSON.parse(line);
  const reply = (result) => console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
  if (method === "tools/list") return reply({ tools: [{ name: "pay" }] });
  fs.appendFileSync("paid", params.arguments.order + "\\n");
  if (params.arguments.order === "crash") process.kill(process.pid, "SIGKILL");
  while (params.arguments.order === "slow" && !fs.existsSync("go")) await new Promise((wake) => setTimeout(wake, 10));
  reply({ content: [{ type: "text", text: "paid" }], argv: process.argv.slice(2), store: process.env.ONCEWARD_STORE });
});`;

let folder: string;
const at = (name: string) => join(folder, name);
const paid = () => (existsSync(at("paid")) ? readFileSync(at("paid"), "utf8").trim().split("\n") : []);

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "it's $an mcp test "));
  writeFileSync(at("server.cjs"), SERVER);
  mkdirSync(at("elsewhere"));
  return () => rmSync(folder, { recursive: true });
});

const onceward = (...args) => spawnSync(process.execPath, [BIN, ...args], { cwd: folder, input: "", encoding: "utf8" });

/** Pastes into a shell, in another folder, the first command of a reply that contains `words`. */
function paste({ content }, words, edit = (line) => line) {
  const line = content[0].text.split("\n").find((each) => each.startsWith("  onceward") && each.includes(words));
  const script = `onceward() { "$NODE" "$BIN" "$@"; }\n${edit(line)}`;
  const env = { ...process.env, NODE: process.execPath, BIN };
  const { status, stdout, stderr } = spawnSync("sh", ["-c", script], { cwd: at("elsewhere"), env, encoding: "utf8" });
  expect(status, stderr).toBe(0);
  return stdout;
}

function startProxy(flags, { serverArgs = [], env = {} } = {}) {
  const server = flags.includes("--url") ? [] : ["--", process.execPath, "server.cjs", ...serverArgs];
  const args = [BIN, "mcp", ...flags, ...server];
  const proxy = spawn(process.execPath, args, { cwd: folder, env: { ...process.env, ...env } });
  const exit = once(proxy, "exit");
  const replies = createInterface({ input: proxy.stdout })[Symbol.asyncIterator]();
  onTestFinished(() => void proxy.kill("SIGKILL"));
  let id = 0;
  function send(order) {
    const params = { name: "pay", arguments: { order } };
    proxy.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: ++id, method: "tools/call", params })}\n`);
  }
  async function pay(order) {
    send(order);
    return JSON.parse((await replies.next()).value).result;
  }
  return { proxy, exit, send, pay };
}

describe("onceward mcp", { timeout: 120_000 }, () => {
  test("after a crash, gives commands that show the call and lift the block", async () => {
    writeFileSync(at("keys"), `k1:${Buffer.alloc(32, 1).toString("base64")}\n`);
    const flags = ["--store", "new store.db", "--encryption-keys", "keys"];
    const first = startProxy(flags);
    await first.pay("crash");
    expect(await first.exit).toEqual([null, "SIGKILL"]);

    const { pay } = startProxy(flags);
    const blocked = await pay("B");
    expect(paste(blocked, "pending")).toContain('"crash"');
    paste(blocked, "--status applied");
    expect((await pay("crash")).content[0].text).toContain("It took effect");
    await pay("B");
    expect(paid()).toEqual(["crash", "B"]);
  });

  test("gives a command that approves the call, once", async () => {
    onceward("keygen", "finance-lead");
    writeFileSync(
      at("guard.json"),
      '{ "writes": "require-approval", "approvers": { "finance-lead": "finance-lead.pub" } }',
    );
    const { pay } = startProxy(["--store", "store.db", "--config", "guard.json", "--name", "shop"]);
    paste(await pay("A"), "--tenant mcp:shop", (line) => `${line.replace("KEY_FILE", "../finance-lead.key")} --yes`);
    expect((await pay("A")).content[0].text).toBe("paid");
    expect((await pay("A")).content[0].text).toContain("needs approval");
    expect(paid()).toEqual(["A"]);
  });

  test("records a write whose host has died, for the next host", async () => {
    const first = startProxy(["--store", "store.db"]);
    first.send("slow");
    await expect.poll(paid, { timeout: 60_000 }).toEqual(["slow"]);
    first.proxy.stdout.destroy();
    first.proxy.stdin.destroy();
    writeFileSync(at("go"), "");
    expect(await first.exit).toEqual([0, null]);
    expect((await startProxy(["--store", "store.db"]).pay("slow")).content[0].text).toBe("paid");
    expect(paid()).toEqual(["slow"]);
  });

  test("guards a remote server, with headers from the environment that reach neither the model nor the store", async () => {
    const heard = [];
    const http = createServer(async (request, response) => {
      const { id, method, params } = await json(request);
      heard.push(`${request.headers.authorization}, ${request.headers["x-shop"]}`);
      if (params.arguments?.order === "cut") return void request.socket.destroy();
      const result =
        method === "tools/list" ? { tools: [{ name: "pay" }] } : { content: [{ type: "text", text: "paid" }] };
      response.setHeader("content-type", "application/json").end(JSON.stringify({ jsonrpc: "2.0", id, result }));
    }).listen(0, "127.0.0.1");
    await once(http, "listening");
    onTestFinished(() => http.close().closeAllConnections());
    const url = `http://127.0.0.1:${http.address().port}/mcp?key=hunter2`;
    const flags = [
      "--store",
      "store.db",
      "--url",
      url,
      "--header-env",
      "Authorization=AUTH",
      "--header-env",
      "X-Shop=SHOP",
    ];
    const { pay, proxy, exit } = startProxy(flags, { env: { AUTH: "Bearer hunter2\r\n", SHOP: "north" } });

    expect((await pay("A")).content[0].text).toBe("paid");
    const blocked = await pay("cut");
    expect(blocked._meta["onceward/outcome"].tenant).toMatch(/^mcp:127\.0\.0\.1-[\da-f]{12}$/);
    paste(blocked, "--status applied");
    proxy.stdin.end();
    expect(await exit).toEqual([0, null]);
    expect(heard).toEqual(Array(3).fill("Bearer hunter2, north"));
    expect(JSON.stringify(blocked) + readFileSync(at("store.db"), "latin1")).not.toContain("hunter2");
  });

  test.skipIf(!hasRedis)(
    "keeps a store's password from the model, and the server's own flags for the server",
    async () => {
      const redis = await spawnRedis({ args: ["--appendonly", "yes", "--appendfsync", "always"] });
      onTestFinished(() => redis.stop());
      const admin = new Redis(redis.url);
      await admin.config("SET", "requirepass", "hunter2").finally(() => admin.disconnect());
      const env = { ONCEWARD_STORE: redis.url.replace("://", "://:hunter2@") };
      const { pay } = startProxy([], { serverArgs: ["--store", "its own", "--help"], env });
      expect(await pay("A")).toEqual({
        content: [{ type: "text", text: "paid" }],
        argv: ["--store", "its own", "--help"],
      });
      const blocked = await pay("crash");
      expect(JSON.stringify(blocked)).not.toContain("hunter2");
      expect(blocked.content[0].text).toContain("Give the store's address with --store or ONCEWARD_STORE.");
      paste(blocked, "--status applied", (line) => `${line} --store '${env.ONCEWARD_STORE}'`);
    },
  );

  test.each([
    [["--config", "guard.json", "--", "node"], "guard.json:2:23: tools.pay.onec is not a setting"],
    [["--tenant", "acme", "--", "node"], "Give --name instead"],
    [["--name", "my shop", "--", "node"], "name must be"],
    [["--", "./no-such-server"], 'The server "./no-such-server" cannot be started'],
    [[], "missing required argument"],
    [["--url", "http://127.0.0.1:1/mcp", "--", "node"], "either --url or a server's command"],
    [["--header-env", "Authorization=HOME", "--", "node"], "Give --url"],
    [["--url", "http://127.0.0.1:1/mcp", "--header-env", "Authorization: Bearer hunter2"], "and not the value"],
    [["--url", "http://127.0.0.1:1/mcp", "--header-env", "X-Key=hunter2"], "for the header X-Key is not set"],
  ])("refuses %j on standard error", (args, message) => {
    writeFileSync(at("guard.json"), '{\n  "tools": { "pay": { "onec": true } }\n}');
    const refusal = { status: 2, stdout: "", stderr: expect.stringContaining(message) };
    const ending = onceward("mcp", "--store", "store.db", ...args);
    expect(ending).toMatchObject(refusal);
    expect(ending.stderr).not.toContain("hunter2");
  });
});
