import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createRuntime, inspect, openTrajectory, resolveCall } from "@onceward/core";
import { sqliteStore } from "@onceward/store-sqlite";
import { describe, expect, it, onTestFinished } from "vitest";
import { host, linesIn, outcomeOf, pathOf, proxied, scratchFolder, textOf, until } from "./scene.ts";

function mail(config = {}) {
  const folder = scratchFolder();
  const server = [pathOf("fixtures/mail-server.mjs"), folder];
  const sent = () => linesIn(join(folder, "sent"));
  return {
    folder,
    sent,
    start: (guarded = true) => host(guarded ? proxied(folder, server, { name: "mail", ...config }) : server),
    release: () => rmSync(join(folder, "hold")),
    killServer: () => process.kill(Number(readFileSync(join(folder, "pid"), "utf8")), "SIGKILL"),
    /** Returns once the mail has gone, while its reply is still held. */
    async beginSend({ call }, options = {}) {
      writeFileSync(join(folder, "hold"), "");
      const reply = call("send", { to: "ops" }, options).catch((error) => error);
      await until(() => expect(sent()).toHaveLength(1));
      return { reply };
    },
    run() {
      const store = sqliteStore({ path: join(folder, "store.db") });
      onTestFinished(() => store.close());
      return openTrajectory(createRuntime({ store }), "calls-000001", { tenant: "mcp:mail" });
    },
  };
}

describe.each([
  { name: "unguarded", guarded: false, effects: 2 },
  { name: "behind the proxy", guarded: true, effects: 1 },
])("$name, a send takes effect $effects time(s)", ({ guarded, effects }) => {
  it("when the host's child is killed mid-call, and the host restarts it and asks again", async () => {
    const scene = mail({ leaseMs: 3_000 });
    const first = await scene.start(guarded);
    const { reply } = await scene.beginSend(first);
    process.kill(first.pid, "SIGKILL");
    expect(await reply).toBeInstanceOf(Error);
    scene.release();

    const retry = await (await scene.start(guarded)).call("send", { to: "ops" });
    expect(scene.sent()).toHaveLength(effects);
    expect(outcomeOf(retry)?.status).toBe(guarded ? "blocked" : undefined);
  });

  it("when the client times out and retries", async () => {
    const scene = mail();
    const { call } = await scene.start(guarded);
    // Aborting takes the path of the client's own timeout, at a moment that the test chooses.
    const patience = new AbortController();
    await scene.beginSend({ call }, { signal: patience.signal });
    patience.abort();
    await expect(call("send", { to: "ops" }, { timeout: 50 })).rejects.toThrow("timed out");
    const retry = call("send", { to: "ops" });
    scene.release();

    expect((await retry).content[0].text).toBe("sent to ops");
    expect(scene.sent()).toHaveLength(guarded ? effects : effects + 1);
  });
});

it("blocks writes after a server dies in a call that it calls idempotent, until an operator answers", async () => {
  const scene = mail();
  const { reply } = await scene.beginSend(await scene.start());
  scene.killServer();
  const told = await reply;
  expect(told.isError).toBe(true);
  expect(textOf(told)).toContain("The server was ended by SIGKILL before it replied.");
  scene.release();

  const { call } = await scene.start();
  const { blockedBy } = outcomeOf(told);
  expect(outcomeOf(await call("send", { to: "ops" }))).toMatchObject({ status: "blocked", blockedBy });
  expect(outcomeOf(await call("send", { to: "sales" }))).toMatchObject({ status: "blocked", blockedBy });
  expect(textOf(await call("inbox"))).toBe("empty");

  await resolveCall(scene.run(), blockedBy[0], { status: "applied", actor: "on-call" });
  expect(textOf(await call("send", { to: "ops" }))).toContain("It took effect");
  await call("send", { to: "sales" });
  expect(scene.sent()).toEqual(["ops", "sales"]);
});

it("lets a write finish after its host has left, replays it to the next host, and then repeats it on purpose", async () => {
  const scene = mail();
  const first = await scene.start();
  await scene.beginSend(first);
  const closing = first.client.close();
  await new Promise((resolve) => setTimeout(resolve, 300));
  scene.release();
  await closing;

  const { call } = await scene.start();
  const retry = await call("send", { to: "ops" });
  expect(textOf(retry)).toMatch(/^sent to ops\nOnceward: .* not repeated/);
  expect(scene.sent()).toHaveLength(1);
  expect(await call("send", { to: "ops" })).toEqual({ content: [{ type: "text", text: "sent to ops" }] });
  expect(scene.sent()).toHaveLength(2);
});

it("ends a server that is still writing when it is told to stop, and records the outcome as unknown", async () => {
  const scene = mail();
  const first = await scene.start();
  const { reply } = await scene.beginSend(first);
  process.kill(first.pid, "SIGTERM");
  expect(textOf(await reply)).toContain("The server was ended by SIGTERM before it replied.");
  expect((await inspect(scene.run())).status).toBe("BLOCKED_NEEDS_GATE");
});

it("keeps two copies of the proxy apart, and replays a reply whose copy was killed before its host took it", async () => {
  const scene = mail({ leaseMs: 4_000 });
  const [left, right] = await Promise.all([scene.start(), scene.start()]);
  const patience = new AbortController();
  await scene.beginSend(left, { signal: patience.signal });
  patience.abort();
  const own = right.call("send", { to: "ops" });
  await until(() => expect(scene.sent()).toHaveLength(2));
  scene.release();
  expect(await own).toEqual({ content: [{ type: "text", text: "sent to ops" }] });

  const run = scene.run();
  await until(async () => expect((await inspect(run)).status).toBe("READY"));
  process.kill(left.pid, "SIGKILL");
  const retry = await (await scene.start()).call("send", { to: "ops" });
  expect(outcomeOf(retry)).toMatchObject({ status: "succeeded", replayed: true });
  expect(scene.sent()).toHaveLength(2);
});

it("keeps a block to the server that caused it, when servers with no name share a store", async () => {
  const scene = mail({ name: undefined });
  const { reply } = await scene.beginSend(await scene.start());
  scene.killServer();
  expect(outcomeOf(await reply).tenant).toMatch(/^mcp:node-[\da-f]{12}$/);
  scene.release();

  const elsewhere = [pathOf("fixtures/mail-server.mjs"), scratchFolder()];
  const [same, other] = await Promise.all([scene.start(), host(proxied(scene.folder, elsewhere))]);
  expect(outcomeOf(await same.call("send", { to: "ops" })).status).toBe("blocked");
  expect(textOf(await other.call("send", { to: "ops" }))).toBe("sent to ops");
});
