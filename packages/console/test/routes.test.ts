import { getRequestListener } from "@hono/node-server";
import { createConsole } from "@onceward/console";
import { inspect } from "@onceward/core";
import express from "express";
import { Hono } from "hono";
import { describe, expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../../cli/test/scratch-folder.ts";
import { openShop } from "../../cli/test/shop.ts";
import { ask, consoleOf, listen, PEOPLE, serve } from "./host.ts";

const scratch = scratchFolder();
const IDS = { tenant: "default", runId: "r", toolCallId: "c" };

async function awaiting() {
  const shop = openShop(scratch);
  const { request } = await shop.ask("r", "c", { cents: 20_000 });
  await shop.lose("r", "lost", { cents: 5 });
  const signing = { ...IDS, digest: request.actionDigest };
  const bodies = {
    approve: signing,
    deny: signing,
    cancel: IDS,
    resolve: { ...IDS, toolCallId: "lost", attempt: 1, status: "applied" },
  };
  const head = async () => (await inspect(shop.open("r"))).head;
  return { shop, bodies, head, handler: consoleOf(shop) };
}

describe.each([
  ["nobody", 401, []],
  ["stranger", 403, []],
  ["neighbour", 403, []],
  ["viewer", 403, ["view"]],
  ["approver", 403, ["view", "approve", "deny"]],
  ["on-call", 403, ["view", "resolve", "cancel"]],
])("%s", (user, refused, allowed) => {
  test.each(["approve", "deny", "resolve", "cancel"])("%s writes only with its role and tenant", async (route) => {
    const { handler, bodies, head } = await awaiting();
    const before = await head();
    const { status } = await ask(handler, user, route, bodies[route]);
    expect([status, (await head()) !== before]).toEqual(allowed.includes(route) ? [200, true] : [refused, false]);
  });

  test("reads only with a role and the tenant", async () => {
    const { handler } = await awaiting();
    // The last two name no tenant, so a neighbour gets their own.
    const routes = [
      "run",
      "call",
      "runs",
      "recent-runs",
      "calls",
      "budget",
      ...(user === "neighbour" ? [] : ["session", "inbox"]),
    ];
    for (const route of routes) {
      const { status } = await ask(handler, user, `${route}?${new URLSearchParams({ ...IDS, name: "refunds" })}`);
      expect(status, route).toBe(allowed.includes("view") ? 200 : refused);
    }
  });
});

test("lists hold a person's own tenants and no other", async () => {
  const shop = openShop(scratch);
  for (const tenant of ["default", "acme", "acme-eu", "globex"]) await shop.lose("r", "c", { cents: 5 }, { tenant });
  const handler = consoleOf(shop);
  for (const [route, list] of Object.entries({ inbox: "items", "recent-runs": "runs", calls: "calls" })) {
    const tenants = async (user) => (await ask(handler, user, route)).reply[list].map(({ tenant }) => tenant).sort();
    expect(await tenants("neighbour"), route).toEqual(["acme", "globex"]);
    expect(await tenants("admin"), route).toEqual(["acme", "acme-eu", "default", "globex"]);
  }
  expect((await ask(handler, "neighbour", "runs")).reply.runs).toMatchObject([{ tenant: "acme" }]);
});

test.each([
  [{ "Sec-Fetch-Site": "cross-site" }, 403],
  [{ "Sec-Fetch-Site": "same-site" }, 403],
  [{ Origin: "http://127.0.0.1:1" }, 403],
  [{ Origin: "null" }, 403],
  [{ "Sec-Fetch-Site": "same-origin", Origin: "https://name-at-the-proxy.example" }, 200],
])("a signed-in person's request with %j gets %i", async (headers, status) => {
  const { handler, bodies } = await awaiting();
  expect((await ask(handler, "lead", "approve", bodies.approve, headers)).status).toBe(status);
});

test.each([
  ["a long note", { reason: "n".repeat(2_001) }, 400, /limit is 2,000/],
  ["a long decimal", { result: "0.1234567890123456789" }, 400, /would be stored as/],
  ["a name given twice", { result: '{"id":1,"id":2}' }, 400, /one name two values/],
  ["an early lookup", { status: "not-applied", lookedUpAt: 1 }, 409, /may still reach/],
  ["another person on the page", { actor: "olga" }, 409, /now signed in as finance-lead/],
  ["a stale version", { version: "old" }, 409, /has changed/],
  ["too large a body", { result: `"${"x".repeat(1_100_000)}"` }, 413, /1 MiB/],
])("a resolution with %s records nothing", async (_, change, status, message) => {
  const { handler, bodies, head } = await awaiting();
  const before = await head();
  expect(await ask(handler, "lead", "resolve", { ...bodies.resolve, ...change })).toMatchObject({
    status,
    reply: { message: expect.stringMatching(message) },
  });
  expect(await head()).toBe(before);
});

test("a host's mistakes let nobody in, and its failures tell the browser nothing", async () => {
  const { shop } = await awaiting();
  for (const mistake of [{ tenants: "default-eu" }, { roles: "approve" }, { roles: ["admin"] }, { actor: undefined }]) {
    const handler = consoleOf(shop, { identify: () => ({ ...PEOPLE.lead, ...mistake }) });
    expect((await ask(handler, "", "inbox")).reply.code).toBe("invalid-config");
  }
  const errors = [];
  const failing = consoleOf(shop, {
    identify: () => Promise.reject(new Error("secret")),
    onError: (error) => errors.push(error.message),
  });
  expect(await ask(failing, "", "inbox")).toEqual({
    status: 500,
    reply: { message: expect.not.stringContaining("secret") },
  });
  expect(errors).toEqual(["secret"]);
  expect(() => createConsole({ runtime: shop.newRuntime() })).toThrow(/needs `identify`/);
  expect(() => consoleOf(shop, { issuer: {} })).toThrow(/no option `issuer`/);
});

test("an unknown route is not found, although the page may be mounted under api/", async () => {
  const { handler } = await awaiting();
  expect((await ask(handler, "lead", "console")).status).toBe(404);
  const page = await handler(new Request("http://127.0.0.1/api/console", { headers: { Accept: "text/html" } }));
  expect(await page.text()).toContain("<title>Onceward</title>");
});

test("the inbox is paged, and `page` counts a run's calls back from the latest", async () => {
  const shop = openShop(scratch);
  for (let n = 0; n < 55; n++)
    await shop.ago(600_000 - n * 10_000, () => shop.ask("r", `c${n}`, { cents: 20_000 + n }));
  const handler = consoleOf(shop);
  const { reply: inbox } = await ask(handler, "viewer", "inbox?offset=50");
  expect([inbox.totals.approval, inbox.items.length, inbox.items[0].toolCallId]).toEqual([55, 5, "c50"]);
  const { reply: run } = await ask(handler, "viewer", "run?tenant=default&runId=r&page=1");
  expect([run.calls.length, run.calls[0].toolCallId, run.hasEarlier]).toEqual([20, "c15", true]);
});

test.each([
  ["Hono, which takes the prefix off", (handler) => serve(new Hono().mount("/admin/agents", handler).fetch)],
  ["Express", (handler) => listen(express().use("/admin/agents", getRequestListener(handler)))],
  ["a host that leaves the prefix on, as Next.js does", serve],
])("it mounts under a path in %s", async (_, host) => {
  const { handler, bodies } = await awaiting();
  const { origin, stop } = await host(handler);
  onTestFinished(stop);
  for (const page of [`${origin}/admin/agents`, `${origin}/admin/agents/`]) {
    const [, script] = /<script[^>]* src="(.*?)"/.exec(await (await fetch(page)).text());
    expect((await fetch(new URL(script, page))).headers.get("Content-Type")).toMatch(/^text\/javascript/);
  }
  const request = {
    method: "POST",
    headers: { Cookie: "user=lead", Origin: origin },
    body: JSON.stringify(bodies.approve),
  };
  expect((await (await fetch(`${origin}/admin/agents/api/approve`, request)).json()).message).toMatch(/^Approved/);
});
