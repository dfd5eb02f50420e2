import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { memoryStore } from "@onceward/core";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { z } from "zod";
import { runMcpRemoteProxy } from "../src/index.ts";
import { host, outcomeOf, pathOf, scratchFolder, textOf, until } from "./scene.ts";
import { shop } from "./shop.ts";

const TOKEN = "Bearer hunter2";

async function listen(handle) {
  const http = createServer(handle).listen(0, "127.0.0.1");
  await once(http, "listening");
  const stop = () => http.close().closeAllConnections();
  onTestFinished(stop);
  return { http, stop, url: `http://127.0.0.1:${http.address().port}/mcp` };
}

const proxyFor = (url, config = {}) => [
  pathOf("fixtures/remote-proxy.mjs"),
  join(scratchFolder(), "store.db"),
  JSON.stringify({ url, headers: { Authorization: TOKEN }, ...config }),
];

/** A server of SDK 1 on loopback, with sessions. While `front.status` is set, it answers with that and runs nothing. */
async function remoteShop(transportOptions = {}, config = { tools: { refund: { key: "order" } } }) {
  const scene = shop();
  const sessions = new Map();
  const front = { status: undefined };
  const posted = [];
  const server = await listen(async (request, response) => {
    const raw = await text(request);
    const body = raw ? JSON.parse(raw) : undefined;
    if (body?.method === "tools/call") posted.push(raw);
    const { authorization, "mcp-session-id": id } = request.headers;
    const status = front.status ?? (authorization !== TOKEN ? 401 : id && !sessions.has(id) ? 404 : undefined);
    if (status) return void response.writeHead(status).end(`Refused ${authorization}`);
    let transport = sessions.get(id);
    if (!transport) {
      transport = new StreamableHTTPServerTransport({
        sessionIdGenerator: randomUUID,
        onsessioninitialized: (opened) => sessions.set(opened, transport),
        onsessionclosed: (closed) => sessions.delete(closed),
        ...transportOptions,
      });
      await scene.makeServer().connect(transport);
    }
    await transport.handleRequest(request, response, body);
  });
  onTestFinished(scene.release);
  const args = proxyFor(server.url, config);
  async function start() {
    const connected = await host(args);
    await connected.client.listTools();
    return { ...connected, refund: (order, options?) => connected.call("refund", { order, cents: 5 }, options) };
  }
  return { ...scene, ...server, sessions, front, posted, args, start };
}

describe.each([
  ["a stream", {}],
  ["plain JSON", { enableJsonResponse: true }],
])("a remote server that answers in %s", (_name, transportOptions) => {
  it("has a write whose connection is cut blocked, and never sent again", async () => {
    const { start, holdReplies, release, refunds, http, posted } = await remoteShop(transportOptions);
    const { refund, call } = await start();
    holdReplies();
    const cut = refund("A");
    await until(() => expect(refunds).toEqual(["A"]));
    expect((await call("total", {})).structuredContent).toEqual({ cents: 1 });
    http.closeAllConnections();
    expect(textOf(await cut)).toContain("The connection to the server was lost before it replied.");
    release();
    expect([outcomeOf(await refund("A")).status, outcomeOf(await refund("B")).status]).toEqual(["blocked", "blocked"]);
    expect(posted.filter((body) => body.includes('"refund"'))).toHaveLength(1);
  });
});

it("guards a remote server's calls, passes its progress on, and ends its session", async () => {
  const { start, holdReplies, release, refunds, sessions, aborted } = await remoteShop({}, {});
  const { refund, client } = await start();
  const [patience, onprogress] = [new AbortController(), vi.fn()];
  holdReplies();
  refund("A", { signal: patience.signal, onprogress }).catch(() => {});
  await until(() => expect(refunds).toEqual(["A"]));
  patience.abort();
  const heard = [];
  client.removeNotificationHandler("notifications/progress");
  client.fallbackNotificationHandler = async ({ method }) => heard.push(method);
  const retry = refund("A", { onprogress });
  await client.ping();
  release();
  expect(textOf(await retry)).toMatch(/^refund 1\nOnceward/);
  expect([heard, aborted]).toEqual([["notifications/progress"], []]);
  expect(textOf(await refund("A"))).toBe("refund 2");
  await client.close();
  await until(() => expect(sessions.size).toBe(0));
});

it("tells the host of an expired session, and takes its retry to a new one", async () => {
  const { start, sessions, refunds, posted } = await remoteShop();
  const { refund, client } = await start();
  sessions.clear();
  const told = await refund("A");
  expect([outcomeOf(told).status, textOf(told)]).toEqual(["failed", expect.stringContaining("ended this session")]);
  expect([posted.length, refunds]).toEqual([1, []]);
  expect(textOf(await refund("A"))).toBe("refund 1");
  sessions.clear();
  expect((await client.listTools()).tools).toHaveLength(3);
});

it("keeps the key free after a 401, a 429 or a server that is down, blocks after a 502, and prints no header", async () => {
  const { start, front, posted, http, stop, url, args } = await remoteShop();
  const { refund, client } = await start();
  const told = [];
  for (front.status of [401, 429]) told.push(await refund("A"));
  front.status = 401;
  told.push(await client.listTools().catch(({ message }) => ({ content: [{ text: message }] })));
  const proxy = spawn(process.execPath, args);
  proxy.stdin.end('{"jsonrpc":"2.0","id":1,"method":"initialize","params":{}}\n');
  const printed = await Promise.all([text(proxy.stdout), text(proxy.stderr)]);
  expect(printed[0]).toContain("refused the credentials (HTTP 401)");

  front.status = undefined;
  stop();
  await until(() => expect(client.ping()).rejects.toThrow("ECONNREFUSED"));
  told.push(await refund("A"));
  await once(http.listen(new URL(url).port, "127.0.0.1"), "listening");
  expect(textOf(await refund("A"))).toBe("refund 1");
  front.status = 502;
  told.push(await refund("B"));

  expect(told.map((reply) => outcomeOf(reply)?.status)).toEqual(["failed", "failed", undefined, "failed", "blocked"]);
  expect(told.map((reply) => /HTTP \d+|ECONNREFUSED/.exec(textOf(reply))[0]).join()).toBe(
    "HTTP 401,HTTP 429,HTTP 401,ECONNREFUSED,HTTP 502",
  );
  expect(posted).toHaveLength(4);
  expect(JSON.stringify([told, printed])).not.toContain("hunter2");
});

it("gives up a reply that is over the limit", async () => {
  const { url } = await listen(async (request, response) => {
    await text(request);
    response.setHeader("content-type", "application/json").end(Buffer.alloc(64 * 1024 * 1024 + 1, " "));
  });
  await expect(host(proxyFor(url))).rejects.toThrow("A message is larger than 67108864 bytes");
});

it("answers a script that closes its output at once, and keeps its large numbers", async () => {
  const { args, posted } = await remoteShop();
  const clientInfo = { name: "script", version: "1" };
  const greeting = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo };
  const proxy = spawn(process.execPath, args, { stdio: ["pipe", "pipe", "ignore"] });
  proxy.stdin.end(
    `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params: greeting })}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"search","arguments":{"cents":9007199254740993}}}\n`,
  );
  const lines = (await text(proxy.stdout)).trim().split("\n");
  expect(textOf(JSON.parse(lines[1]).result)).toBe("refund 1");
  expect(posted[0]).toContain('"cents":9007199254740993');
});

it("speaks protocol 2026-07-28 to a server of SDK 2, with arguments in headers and cancellation by closing", async () => {
  const seen = [];
  const handler = createMcpHandler(() => {
    const server = new McpServer({ name: "shop", version: "1.0.0" });
    const inputSchema = z.object({ region: z.string().meta({ "x-mcp-header": "Region" }) });
    server.registerTool("deploy", { inputSchema }, async ({ region }, { mcpReq }) => {
      seen.push(region);
      if (region === "slow") await once(mcpReq.signal, "abort").then(() => seen.push("stopped"));
      return { content: [{ type: "text", text: `deployed to ${region}` }] };
    });
    return server;
  });
  const { url } = await listen(async (request, response) => {
    const closed = new AbortController();
    response.on("close", () => closed.abort());
    const init = { method: request.method, headers: request.headers, body: await text(request), signal: closed.signal };
    const { status, headers, body } = await handler.fetch(new Request(url, init));
    await pipeline(body ?? [], response.writeHead(status, Object.fromEntries(headers))).catch(() => {});
  });
  const client = new Client(
    { name: "host", version: "1.0.0" },
    { versionNegotiation: { mode: { pin: "2026-07-28" } } },
  );
  const args = proxyFor(url, { tools: { deploy: { once: true, stoppable: true } } });
  await client.connect(new StdioClientTransport({ command: process.execPath, args, stderr: "ignore" }));
  onTestFinished(() => client.close());
  const deploy = (region, options?) => client.callTool({ name: "deploy", arguments: { region } }, options);

  expect(textOf(await deploy("Zürich"))).toBe("deployed to Zürich");
  expect(textOf(await deploy("Zürich"))).toMatch(/^deployed to Zürich\nOnceward/);
  const patience = new AbortController();
  deploy("slow", { signal: patience.signal }).catch(() => {});
  await until(() => expect(seen).toContain("slow"));
  patience.abort();
  await until(() => expect(seen).toEqual(["Zürich", "slow", "stopped"]));
  expect(outcomeOf(await deploy("slow")).status).toBe("blocked");
});

it.each([
  [{ url: "shop.example/mcp?key=hunter2" }, "must begin with https://"],
  [{ url: "http://ann:hunter2@127.0.0.1/mcp" }, "has a user or a password"],
  [{ url: "http://shop.invalid/mcp", headers: { Authorization: TOKEN } }, "unencrypted"],
  [{ url: "http://127.0.0.1/mcp", headers: { Authorization: `${TOKEN}\nX: 1` } }, "Header 1 has a character"],
])("refuses %j before it connects, and repeats no secret", async (options, problem) => {
  const error = await runMcpRemoteProxy({ ...options, store: memoryStore() }).catch((thrown) => thrown);
  expect([error.code, error.message]).toEqual(["invalid-config", expect.stringContaining(problem)]);
  expect(error.message).not.toContain("hunter2");
});
