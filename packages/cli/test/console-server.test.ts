import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { inspectCall } from "@onceward/core";
import { afterAll, expect, test } from "vitest";
import { onceward } from "./command.ts";
import { startConsole } from "./console-process.ts";
import { refusal } from "./refusal.ts";
import { scratchFolder } from "./scratch-folder.ts";
import { openShop } from "./shop.ts";

const shop = openShop(scratchFolder());
const { request: asked } = await shop.ask("r", "c", { cents: 20_000 });
const served = await startConsole(shop.env, ["--key", shop.lead.file]);
afterAll(async () => expect(await served.stop()).toBe(0));

const approval = { tenant: "default", runId: "r", toolCallId: "c", digest: asked.actionDigest };

/** Not `fetch`, which would not send another Host. */
async function ask(path, headers = {}, body?) {
  const sent = request(served.origin + path, {
    method: body === undefined ? "GET" : "POST",
    headers: { Authorization: `Bearer ${served.token}`, ...headers },
  });
  const [response] = await once(sent.end(typeof body === "object" ? JSON.stringify(body) : body), "response");
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

test.each([
  ["no token", { Authorization: "" }, approval, 401],
  ["a wrong token", { Authorization: `Bearer ${served.token}x` }, approval, 401],
  ["another Host", { Host: "console.invalid" }, approval, 403],
  ["another Origin", { Origin: "http://127.0.0.1:1" }, approval, 403],
  ["another tenant", {}, { ...approval, tenant: "acme" }, 403],
  ["no digest", {}, { ...approval, digest: undefined }, 400],
  ["another digest", {}, { ...approval, digest: "0".repeat(64) }, 409],
  ["a body that is not JSON", {}, "approve", 400],
  ["a body over the limit", { "Content-Length": "2000000", Connection: "close" }, "", 413],
])("an approval with %s signs nothing", async (_, headers, body, status) => {
  expect((await ask("/api/approve", headers, body)).status).toBe(status);
  expect((await inspectCall(shop.open("r"), "c")).status).toBe("awaiting-approval");
});

test("reading needs the token too, and an SSH tunnel's port is welcome", async () => {
  expect((await ask("/api/inbox", { Authorization: "" })).status).toBe(401);
  expect((await ask("/api/inbox", { Host: "localhost:9000" })).status).toBe(200);
});

test("the page runs only its own script, and nothing is cached", async () => {
  expect((await ask("/")).headers["content-security-policy"]).toMatch(
    /default-src 'none'; script-src 'self';.*trusted-types 'none'/,
  );
  for (const path of ["/", "/api/inbox", "/api/call?tenant=default&runId=r&toolCallId=c"]) {
    expect((await ask(path)).headers["cache-control"]).toBe("no-store");
  }
});

test("a port that is taken is named", async () => {
  const ended = await onceward(["console", "--port", new URL(served.origin).port], shop);
  expect(ended).toEqual(refusal(2, /EADDRINUSE.*another --port/));
});
