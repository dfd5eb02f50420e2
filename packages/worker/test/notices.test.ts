import {
  cancelCall,
  inspectCall,
  listRuns,
  NotAppliedError,
  policy,
  pruneRuns,
  resolveCall,
  undoRun,
} from "@onceward/core";
import { requestApproval } from "@onceward/core/adapter";
import { describe, expect, test } from "vitest";
import { HOUR, MINUTE, openShop, SECOND } from "./support/shop.ts";

const lost = () => Promise.reject(new Error("socket hang up for card 4242"));

describe("an approval", () => {
  test("is announced, paid once by the worker, and settled", async () => {
    const shop = openShop();
    const worker = shop.worker();
    const asked = await shop.ask("r1");
    await shop.advance(2 * SECOND);
    expect(worker.notices).toMatchObject([
      { type: "approval-needed", tenant: "default", runId: "r1", toolCallId: "c1", tool: "refund" },
    ]);
    await shop.decide(asked);
    await shop.advance(SECOND);
    expect(shop.effects).toEqual([{ cents: 500 }]);
    await shop.advance(5 * MINUTE);
    expect(worker.told()).toEqual(["r1 approval-needed awaiting-approval", "r1 settled succeeded"]);
    expect(JSON.stringify(worker.notices)).not.toContain("cents");
    expect(worker.errors).toEqual([]);
    expect((await shop.memory.journal.list({ prefix: "", open: true })).streams).toEqual([]);
  });

  test.each([
    ["denied", (shop, asked) => shop.decide(asked, "deny")],
    ["cancelled", (shop) => cancelCall(shop.run("r1"), "c1", { actor: "lead" })],
    ["succeeded", (shop, asked) => shop.decide(asked).then(() => shop.ask("r1"))],
  ])("that begins and ends as %s while no worker runs is still settled", async (status, end) => {
    const shop = openShop();
    await end(shop, await shop.ask("r1"));
    const worker = shop.worker();
    await shop.advance(MINUTE);
    expect(worker.told()).toEqual([`r1 settled ${status}`]);
  });

  test("is settled at once although its mark was read long before its record came", async () => {
    const shop = openShop();
    const asked = await shop.ask("r1");
    const worker = shop.worker();
    await shop.advance(10 * MINUTE + 5 * SECOND);
    const intercept = (method, stream) => method === "append" && stream.startsWith("run/") && shop.sleep(20 * SECOND);
    const approving = shop.decide(asked, "approve", shop.start({ intercept, limits: { portTimeoutMs: MINUTE } }));
    await shop.advance(21 * SECOND);
    await approving;
    expect(worker.told()).toEqual(["r1 approval-needed awaiting-approval", "r1 settled succeeded"]);
  });

  test("that expires is settled, once, and recorded as expired", async () => {
    const shop = openShop();
    await shop.ask("r1");
    const worker = shop.worker({ intervalMs: 10 * SECOND });
    await shop.advance(2 * HOUR);
    expect(worker.told()).toEqual(["r1 approval-needed awaiting-approval", "r1 settled denied"]);
    const records = [];
    for await (const { record } of shop.memory.journal.read("run/default/r1", 0)) records.push(record);
    expect(records.at(-1)).toContain("APPROVAL_EXPIRED");
  });

  test("is found, started and settled when no process marks the outbox", async () => {
    const shop = openShop();
    const from = shop.start({ notices: false });
    const worker = shop.worker({ process: shop.start({ notices: false }) });
    const [first, second] = [await shop.ask("r1", { from }), await shop.ask("r2", { from })];
    await shop.advance(10 * MINUTE);
    await shop.decide(first, "approve", from);
    await shop.decide(second, "deny", from);
    await shop.advance(32 * SECOND);
    expect(worker.told().slice(2).sort()).toEqual(["r1 settled succeeded", "r2 settled denied"]);
  });

  test("that was announced is settled by the next worker, even with no mark", async () => {
    const shop = openShop();
    const from = shop.start({ notices: false });
    const asked = await shop.ask("r1", { from });
    await shop.worker({ once: true }).ended;
    await shop.decide(asked, "deny", from);
    const next = shop.worker({ once: true });
    await next.ended;
    expect(next.told()).toEqual(["r1 settled denied"]);
  });

  test("whose run is pruned unseen is forgotten", async () => {
    const shop = openShop();
    const asked = await shop.ask("r1");
    await shop.worker({ once: true }).ended;
    await shop.decide(asked, "deny");
    await shop.advance(3 * HOUR);
    await pruneRuns(shop.start().runtime, { olderThanMs: HOUR });
    const next = shop.worker({ once: true });
    expect(await next.ended).toEqual({ delivered: 0, undelivered: 0, errors: 0, finished: true });
    expect((await shop.memory.journal.list({ prefix: "", open: true })).streams).toEqual([]);
  });
});

describe("an unknown outcome", () => {
  test("is announced when a killed agent's lease ends, and settled by an operator's answer", async () => {
    const shop = openShop();
    const from = shop.start();
    const worker = shop.worker();
    void shop.ask("r1", { cents: 5, from, using: shop.tool({ execute: () => new Promise(() => {}) }) });
    await shop.advance(MINUTE / 2);
    from.life.isDead = true;
    expect(worker.told()).toEqual([]);
    await shop.advance(17 * SECOND);
    expect(worker.told()).toEqual(["r1 unknown unknown"]);
    await resolveCall(shop.run("r1"), { toolCallId: "c1", attempt: 1 }, { status: "applied", actor: "lead" });
    await shop.advance(SECOND);
    expect(worker.told()).toEqual(["r1 unknown unknown", "r1 settled succeeded"]);
  });

  test("is looked up ever less often", async () => {
    const shop = openShop();
    const lookups = [];
    const reconcile = () => ({ status: lookups.push(shop.now()) && "unknown" });
    await shop.ask("r1", { cents: 5, using: shop.tool({ execute: lost }) });
    const worker = shop.worker({ tools: [shop.tool({ reconcile })] });
    await shop.advance(30 * MINUTE);
    expect(lookups.length).toBeLessThan(20);
    expect(lookups.at(-1) - lookups.at(-2)).toBe(5 * MINUTE);
    expect(worker.told()).toEqual(["r1 unknown unknown"]);
    expect(JSON.stringify(worker.notices)).not.toContain("4242");
    expect(worker.errors).toMatchObject([
      { code: "not-recovered", message: expect.stringContaining("could not tell") },
    ]);
  });

  test("that never applies is retried, and stalls when its attempts run out", async () => {
    const shop = openShop();
    const failing = shop.tool({ execute: lost, reconcile: () => ({ status: "not-applied" }) });
    await shop.ask("r1", { cents: 5, using: failing });
    const worker = shop.worker({ tools: [failing] });
    await shop.advance(10 * MINUTE);
    expect(worker.told()).toEqual([...Array(3).fill("r1 unknown unknown"), "r1 stalled unstarted"]);
    expect(new Set(worker.notices.map(({ id }) => id)).size).toBe(4);
  });

  test("wakes the agent of another run that waited for its key", async () => {
    const shop = openShop();
    const keyed = (own) => shop.tool({ key: () => "order-1", ...own });
    await shop.ask("r1", { cents: 5, using: keyed({ execute: lost }) });
    expect(await shop.ask("r2", { cents: 5, using: keyed() })).toMatchObject({ status: "blocked" });
    const worker = shop.worker({ tools: [keyed()] });
    await shop.advance(MINUTE);
    await resolveCall(shop.run("r1"), { toolCallId: "c1", attempt: 1 }, { status: "applied", actor: "lead" });
    await shop.advance(MINUTE);
    expect(worker.told()).toEqual(["r1 unknown unknown", "r1 settled succeeded", "r2 settled unstarted"]);
  });
});

describe("a call that may start", () => {
  test("stalls without its tool, also across single passes", async () => {
    const shop = openShop();
    await shop.decide(await shop.ask("r1"));
    const pass = async () => {
      const worker = shop.worker({ tools: [], once: true });
      await worker.ended;
      return worker.told();
    };
    expect(await pass()).toEqual([]);
    await shop.advance(MINUTE);
    expect(await pass()).toEqual(["r1 stalled approved"]);
    expect(await pass()).toEqual([]);
  });

  test("is left alone by a worker without tools, which does not hide it from one with them", async () => {
    const shop = openShop();
    const asked = await shop.ask("r1");
    const teller = shop.worker({ tools: undefined });
    const payer = shop.worker({ notify: [], intervalMs: 20 * SECOND });
    await shop.advance(5 * MINUTE + SECOND);
    await shop.decide(asked);
    await shop.advance(15 * SECOND);
    expect(shop.effects).toEqual([]);
    await shop.advance(10 * SECOND);
    expect(shop.effects).toHaveLength(1);
    expect(teller.told()).toEqual(["r1 approval-needed awaiting-approval", "r1 settled succeeded"]);
    expect(payer.errors).toEqual([]);
  });

  test("says why a worker with no authenticator cannot start it", async () => {
    const shop = openShop();
    await shop.decide(await shop.ask("r1"));
    const worker = shop.worker({ process: shop.start({ authenticator: undefined }) });
    await shop.advance(5 * MINUTE);
    expect(worker.errors).toMatchObject([{ code: "not-recovered", message: expect.stringContaining("authenticator") }]);
    expect(worker.told()).toEqual(["r1 stalled approved"]);
  });

  test("wakes its agent if only the agent can run its checks", async () => {
    const shop = openShop();
    const checked = shop.tool({ callerChecks: true });
    const request = await requestApproval(shop.run("r1"), checked, { cents: 500 }, { toolCallId: "c1" });
    const worker = shop.worker({ tools: [checked] });
    await shop.advance(SECOND);
    await shop.decide({ request: request.request ?? request });
    await shop.advance(5 * MINUTE);
    expect(shop.effects).toEqual([]);
    expect(worker.told()).toEqual(["r1 approval-needed awaiting-approval", "r1 settled approved"]);
  });

  test("is not held up by a slow tool, and a call in line for one has not stalled", async () => {
    const shop = openShop();
    const slow = shop.tool({ name: "export", timeoutMs: HOUR, execute: () => shop.sleep(3 * MINUTE) });
    for (const runId of ["s1", "s2", "s3"]) await shop.decide(await shop.ask(runId, { using: slow }));
    const worker = shop.worker({ tools: [slow, shop.tool()], concurrency: 2 });
    await shop.advance(5 * SECOND);
    await shop.decide(await shop.ask("r1"));
    await shop.advance(2 * SECOND);
    expect(worker.told()).toEqual(["r1 settled succeeded"]);
    await shop.advance(7 * MINUTE);
    expect(worker.told().sort()).toEqual(["r1", "s1", "s2", "s3"].map((runId) => `${runId} settled succeeded`));
  });
});

describe("an undo request", () => {
  async function booked(shop, execute) {
    const using = shop.tool({ undo: { execute, reconcile: () => ({ status: "applied" }) } });
    for (const cents of [1, 2, 3]) await shop.ask("r1", { cents, toolCallId: `c${cents}`, using });
    await undoRun(shop.run("r1"), { id: "u1", tools: [], actor: "lead" });
    return [using];
  }

  test("is carried on, and each undo is settled", async () => {
    const shop = openShop();
    const undone = [];
    const tools = await booked(shop, ({ args }) => shop.sleep(5 * SECOND).then(() => undone.push(args.cents)));
    const worker = shop.worker({ tools });
    await shop.advance(4 * SECOND);
    expect(worker.notices).toEqual([]);
    await shop.advance(5 * MINUTE);
    expect(undone).toEqual([3, 2, 1]);
    expect(worker.told()).toEqual(Array(4).fill("r1 settled succeeded"));
    expect(worker.notices.filter(({ tool }) => tool === "refund")).toMatchObject([{ toolCallId: "c3", undone: true }]);
  });

  test("goes on after an undo whose outcome had to be looked up", async () => {
    const shop = openShop();
    const tried = [];
    const worker = shop.worker({ tools: await booked(shop, ({ args }) => tried.push(args.cents) === 1 && lost()) });
    await shop.advance(5 * MINUTE);
    expect(tried).toEqual([3, 2, 1]);
    expect(worker.notices).toContainEqual(expect.objectContaining({ type: "unknown", tool: "refund.undo" }));
  });

  test("stalls when it stops", async () => {
    const shop = openShop();
    const worker = shop.worker({ tools: await booked(shop, () => Promise.reject(new NotAppliedError("Too late."))) });
    await shop.advance(5 * MINUTE);
    expect(worker.notices).toMatchObject([
      { type: "stalled", toolCallId: "c3", reason: expect.stringContaining("undo stopped") },
      { type: "settled", tool: "refund.undo", status: "failed" },
    ]);
  });

  test("stalls without its tool", async () => {
    const shop = openShop();
    await booked(shop, () => {});
    const worker = shop.worker({ tools: undefined });
    await shop.advance(5 * MINUTE);
    expect(worker.notices).toMatchObject([{ type: "stalled", toolCallId: "c3" }]);
  });
});

test("a quorum is announced once, and again after an edit, and the edited call is paid", async () => {
  const shop = openShop();
  const verdict = { decision: "require-approval", approvers: [["lead"], ["clerk"]], editable: ["cents"] };
  const start = () => shop.start({ policy: policy("shop", "1.0.0", () => verdict) });
  const from = start();
  const worker = shop.worker({ process: start() });
  async function sign(actor, edit) {
    await shop.advance(5 * SECOND);
    await shop.decide(await inspectCall(shop.run("r1"), "c1"), "approve", from, { actor, ...edit });
    await shop.advance(5 * SECOND);
    return worker.notices.map(({ type }) => type);
  }
  await shop.ask("r1", { from });
  expect(await sign("clerk")).toEqual(["approval-needed"]);
  expect(await sign("lead", { args: { cents: 400 } })).toEqual(["approval-needed", "approval-needed"]);
  expect(await sign("clerk")).toEqual(["approval-needed", "approval-needed", "settled"]);
  expect(shop.effects).toEqual([{ cents: 400 }]);
});

test("calls that never wait cost no outbox and make no notice", async () => {
  const shop = openShop();
  const worker = shop.worker();
  const using = shop.tool({ execute: () => shop.sleep(5 * SECOND) });
  void shop.ask("r1", { cents: 5, using });
  await shop.advance(MINUTE);
  expect(await inspectCall(shop.run("r1"), "c1")).toMatchObject({ status: "succeeded" });
  expect(worker.notices).toEqual([]);
  expect((await shop.memory.journal.list({ prefix: "" })).streams.sort()).toEqual(["run/default/r1", "watchers"]);
  shop.requests.length = 0;
  await shop.advance(MINUTE);
  expect(shop.requests.filter(([, stream]) => stream === "run/default/r1")).toEqual([]);
});

test("a worker for one tenant leaves the others alone", async () => {
  const shop = openShop();
  for (const tenant of ["a/ü%", "a"]) await shop.decide(await shop.ask("r1", { tenant }));
  const worker = shop.worker({ tenant: "a/ü%" });
  await shop.advance(MINUTE);
  expect(worker.notices).toMatchObject([{ tenant: "a/ü%", type: "settled" }]);
  expect((await listRuns(shop.start().runtime, { open: true })).runs).toEqual([{ tenant: "a", runId: "r1" }]);
});

test("an idle worker reads a few runs in a sweep, and still starts an approved call in the next", async () => {
  const shop = openShop();
  const asked = [];
  for (let index = 0; index < 600; index++) asked.push(await shop.ask(`r${index}`));
  const worker = shop.worker();
  await shop.advance(MINUTE);
  expect(worker.notices).toHaveLength(600);
  shop.requests.length = 0;
  await shop.advance(10 * SECOND);
  expect(shop.requests.length / 10).toBeLessThan(12);
  expect(shop.requests.filter(([method]) => method === "append")).toEqual([]);
  await shop.decide(asked[599]);
  await shop.advance(SECOND);
  expect(shop.effects).toHaveLength(1);
});
