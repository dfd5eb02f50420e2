import { callTool, defineTool, inspectCall, NotAppliedError, resolveCall, undoRun } from "@onceward/core";
import { expect, test } from "vitest";
import { inShell, json, onceward } from "./command.ts";
import { refusal } from "./refusal.ts";
import { scratchFolder } from "./scratch-folder.ts";
import { openShop } from "./shop.ts";

const scratch = scratchFolder();
const HOUR = 3_600_000;
const SMALL = { cents: 5 };
const resolve = (shop, status, ...flags) =>
  onceward(["resolve", "r", "c", "--attempt", "1", "--status", status, ...flags], shop);

test("pending lists the oldest first, and leaves out what is running or finished", async () => {
  const shop = openShop(scratch);
  await shop.ago(1 * HOUR, () => shop.lose("a", "c", SMALL));
  await shop.ago(3 * HOUR, () => shop.crash("b", "c", SMALL));
  await shop.ago(2 * HOUR, () => shop.ask("c", "c", { cents: 20_000 }));
  await shop.ago(30 * HOUR, () => shop.ask("expired", "c", { cents: 20_000 }));
  await shop.crash("running", "c", SMALL, { leaseMs: HOUR });
  await shop.ask("finished", "c", SMALL);
  const { stdout, code } = await onceward(["pending", "--json", "--exit-code"], shop);
  expect(JSON.parse(stdout).items.map(({ runId, kind }) => `${runId} ${kind}`)).toEqual([
    "expired expired",
    "b unknown",
    "c approval",
    "a unknown",
  ]);
  expect(code).toBe(1);
});

test("pending --json keeps its fields, and adds why a call has stopped and the next step", async () => {
  const shop = openShop(scratch);
  await shop.ago(HOUR, () => shop.lose("lost", "c", SMALL));
  const { request } = await shop.ask("big", "c", { cents: 20_000 });
  const common = { tenant: "default", toolCallId: "c", tool: "refund", principal: "support-agent" };
  expect((await json(["pending"], shop)).items).toMatchObject([
    { ...common, kind: "unknown", attempt: 1, disputed: false, preview: '{"cents":5}', reason: "socket hang up" },
    {
      ...common,
      kind: "approval",
      since: request.requestedAt,
      expiresAt: request.expiresAt,
      actionDigest: request.actionDigest,
      approvers: ["finance-lead"],
      reason: "Over the limit of $100",
      why: "Policy asks for approval.",
      nextStep: "Review it, and approve or deny it.",
      command: "onceward approve big c --key KEY_FILE",
    },
  ]);
});

test("the printed commands clear a stalled call, an expired request and a crash dated a day ahead", async () => {
  const shop = openShop(scratch);
  for (const attempt of [1, 2, 3]) {
    await shop.ago((5 - attempt) * HOUR, () => shop.lose("tired", "c", SMALL));
    const answer = { status: "not-applied", actor: "on-call" };
    await shop.ago((4.5 - attempt) * HOUR, () => resolveCall(shop.open("tired"), { toolCallId: "c", attempt }, answer));
  }
  await shop.ago(30 * HOUR, () => shop.ask("old", "c", { cents: 20_000 }));
  await shop.ago(-24 * HOUR, () => shop.crash("ahead", "c", SMALL));
  const { stdout, code } = await onceward(["pending", "--json", "--exit-code"], shop);
  const { items } = JSON.parse(stdout);
  expect([code, ...items.map(({ kind }) => kind)]).toEqual([1, "expired", "out-of-attempts", "clock-ahead"]);
  const cleared = await inShell(items.map(({ command }) => command.replace("STATUS", "abandoned")).join(" && "), shop);
  expect(cleared.stdout).toMatch(/Dismissed.*Cancelled.*abandoned/s);
  expect((await json(["pending"], shop)).items).toEqual([]);
});

test("an undo that stopped is listed with its reason, shown in its run, and dismissed", async () => {
  const shop = openShop(scratch);
  const undo = { execute: () => Promise.reject(new NotAppliedError("The fare is not refundable")) };
  const flight = defineTool({ name: "book_flight", effect: "NON_IDEMPOTENT_WRITE", execute: () => ({}), undo });
  await callTool(shop.open("r"), flight, {}, { toolCallId: "c" });
  await undoRun(shop.open("r"), { id: "car-failed", actor: "trip-agent", tools: [flight] });
  expect((await onceward(["pending"], shop)).stdout).toMatch(/Undo stopped: book_flight.*ended with no effect/s);
  expect((await onceward(["cancel", "r", "c"], shop)).stdout).toMatch(/Dismissed. The call was not undone/);
  expect((await onceward(["show", "r"], shop)).stdout).toMatch(
    /Undo +car-failed, asked for by trip-agent. It stopped.*is to undo call c.*stopped at it.*Dismissed by.*not refundable/s,
  );
  expect((await json(["pending"], shop)).items).toEqual([]);
});

test("an empty inbox says so when it may be the wrong tenant", async () => {
  const shop = openShop(scratch);
  await shop.lose("r", "c", SMALL, { tenant: "acme" });
  expect((await onceward(["pending"], shop)).stderr).toMatch(/"default" has no runs/);
  expect((await onceward(["pending", "--exit-code"], shop)).code).toBe(2);
  await shop.ask("r", "c", SMALL);
  expect((await onceward(["pending", "--exit-code"], shop)).code).toBe(0);
  expect((await onceward(["pending"], shop)).stderr).toMatch(/Other tenants have open runs/);
});

test("a printed command works in a shell, whatever is in the ids", async () => {
  const shop = openShop(scratch);
  const ids = ["it's $(echo x) `echo y`; *", "--help", "a\nb\u202e1'\\ !", "~"];
  for (const id of ids) await shop.lose(id, id, SMALL, { tenant: id });
  const { stdout } = await onceward(["pending", "--all-tenants", "--store", shop.path]);
  expect(stdout).toMatch(/^[\n -~]*$/);
  const commands = stdout.split("\n").filter((line) => line.startsWith("  onceward "));
  await inShell(commands.join("\n").replaceAll("STATUS", "abandoned"));
  for (const id of ids) expect((await inspectCall(shop.open(id, id), id)).status).toBe("abandoned");
});

test("not-applied counts only for a lookup after the request has settled, and the call then waits in view", async () => {
  const shop = openShop(scratch);
  await shop.ago(HOUR, () => shop.crash("r", "c", SMALL));
  const during = new Date(Date.now() - HOUR).toISOString();
  expect(await resolve(shop, "not-applied", "--looked-up-at", during)).toEqual(refusal(1, /too-early.*at or after/));
  expect(await resolve(shop, "not-applied", "--looked-up-at", "2026-03-01 02:15")).toEqual(refusal(2, /with its zone/));
  const ahead = new Date(Date.now() + HOUR).toISOString();
  expect(await resolve(shop, "not-applied", "--looked-up-at", ahead)).toEqual(refusal(2, /in the future/));
  expect((await resolve(shop, "not-applied")).stdout).toMatch(/no worker has started it/);
  expect((await json(["pending"], shop)).items).toMatchObject([{ kind: "unstarted" }]);

  await shop.lose("r", "c", SMALL);
  expect(await resolve(shop, "applied")).toEqual(refusal(1, /stale-attempt/));
});

test("a result that would change on its way is refused", async () => {
  const shop = openShop(scratch);
  await shop.lose("r", "c", SMALL);
  expect(await resolve(shop, "applied", "--result", "{id:re_1}")).toEqual(refusal(2, /not JSON/));
  expect(await resolve(shop, "applied", "--result", '{"id":12345678901234567890}')).toEqual(refusal(2, /too large/));
  expect(await resolve(shop, "applied", "--result", "0.1234567890123456789")).toEqual(refusal(2, /would be stored as/));
  expect((await inspectCall(shop.open("r"), "c")).status).toBe("unknown");
});

test("a note that is cut says so", async () => {
  const shop = openShop(scratch);
  await shop.lose("r", "c", SMALL);
  const ended = await resolve(shop, "applied", "--reason", "n".repeat(2_001));
  expect(ended).toMatchObject({ code: 0, stderr: expect.stringMatching(/only the first 2,000 characters/) });
});

test("an answer can be repeated, but a result that comes too late to be stored is refused", async () => {
  const shop = openShop(scratch);
  await shop.lose("r", "c", SMALL);
  for (const _ of [1, 2]) expect((await resolve(shop, "applied", "--result", '{"id":1}')).code).toBe(0);
  expect(await resolve(shop, "applied", "--result", '{"id":2}')).toEqual(refusal(1, /earlier answer stands/));
  expect((await inspectCall(shop.open("r"), "c")).result).toEqual({ id: 1 });
});

test("a result that arrives after not-applied is listed as disputed", async () => {
  const shop = openShop(scratch);
  let late: Promise<unknown>;
  let finish: (result: object) => void;
  await shop.ago(HOUR, () => {
    return new Promise((started) => {
      const execute = () =>
        new Promise((done) => {
          finish = done;
          started();
        });
      late = shop.ask("r", "c", SMALL, { execute, from: shop.newRuntime() });
    });
  });
  await resolveCall(shop.open("r"), { toolCallId: "c", attempt: 1 }, { status: "not-applied", actor: "on-call" });
  finish({});
  await late;
  const [item] = (await json(["pending"], shop)).items;
  expect(item).toMatchObject({ kind: "unknown", disputed: true });
  await inShell(item.command, shop);
  expect((await json(["pending"], shop)).items).toEqual([]);
});

test("a call that is blocked by its business key's holder leads to the holder", async () => {
  const shop = openShop(scratch);
  const keyed = { key: () => "A1" };
  await shop.lose("r", "c", SMALL, keyed);
  expect((await shop.ask("rival", "c", SMALL, keyed)).blockedBy).toMatchObject([{ runId: "r" }]);
  const { items } = await json(["pending"], shop);
  expect(items).toMatchObject([{ runId: "r" }, { runId: "rival", kind: "key-held", command: items[0].command }]);
  expect((await onceward(["show", "rival"], shop)).stdout).toMatch(/held up.*key is held by "c" in the run "r"/s);
  await resolve(shop, "applied");
  await shop.ask("rival", "c", SMALL, keyed);
  expect((await onceward(["show", "rival"], shop)).stdout).toMatch(/did not run.*Duplicate stopped: call c of run r/s);
});

test("cancel is final before a start, a request after it, and refused once the call has ended", async () => {
  const shop = openShop(scratch);
  await shop.ask("r", "waiting", { cents: 20_000 });
  await shop.ask("r", "done", SMALL);
  await shop.lose("r", "lost", { cents: 6 });
  expect((await json(["cancel", "r", "waiting"], shop)).status).toBe("cancelled");
  expect((await onceward(["cancel", "r", "lost"], shop)).stdout).toMatch(/Asked to stop.*blocks the run/);
  expect(await onceward(["cancel", "r", "done"], shop)).toEqual(refusal(1, /too late.*has succeeded/));
  expect(await onceward(["cancel", "r", "typo"], shop)).toEqual(refusal(1, /unknown-call/));
});
