import { createRuntime, inspectCall, memoryStore, OncewardError } from "@onceward/core";
import { describe, expect, test } from "vitest";
import { watch } from "../src/index.ts";
import { HOUR, MINUTE, openShop, SECOND } from "./support/shop.ts";

const refuse = (extra = {}) => Promise.reject(Object.assign(new Error("down"), extra));

test("with no fault, three workers deliver each notice once", async () => {
  const shop = openShop();
  // Each request takes a while, so that all three read a notice before any has claimed it.
  const workers = [1, 2, 3].map(() => shop.worker({ process: shop.start({ intercept: () => shop.sleep(10) }) }));
  const asked = [];
  for (let index = 0; index < 20; index++) asked.push(await shop.ask(`r${index}`));
  await shop.advance(3 * SECOND);
  for (const each of asked) await shop.decide(each);
  await shop.advance(MINUTE);
  const ids = workers.flatMap(({ notices }) => notices.map(({ id }) => id));
  expect([ids.length, new Set(ids).size, shop.effects.length]).toEqual([40, 40, 20]);
  expect(workers.flatMap(({ errors }) => errors)).toEqual([]);
});

test("wherever a worker dies, the next one tells the rest under the same ids", async () => {
  let deaths = 0;
  for (let fatal = 1; deaths === fatal - 1; fatal++) {
    const shop = openShop();
    let appends = 0;
    const intercept = (method, _stream, _record, life) => {
      life.isDead = method === "append" && ++appends === fatal;
    };
    // With no marks, only the worker's own records say that a `settled` is owed.
    const from = shop.start({ notices: false });
    const tools = [shop.tool({ reconcile: () => ({ status: shop.effects.length > 0 ? "applied" : "not-applied" }) })];
    const asked = await shop.ask("r1", { from });
    const first = shop.worker({ tools, process: shop.start({ intercept, notices: false }) });
    await shop.advance(2 * SECOND);
    await shop.decide(asked, "approve", from);
    await shop.advance(10 * SECOND);
    if (first.life.isDead) deaths++;
    const second = shop.worker({ tools, intervalMs: 5 * SECOND });
    await shop.advance(2 * MINUTE);

    const settled = [...first.notices, ...second.notices].filter(({ type }) => type === "settled");
    expect(new Set(settled.map(({ id, status }) => `${id} ${status}`)).size, `append ${fatal}`).toBe(1);
    expect([settled[0].status, shop.effects.length], `append ${fatal}`).toEqual(["succeeded", 1]);
  }
  expect(deaths).toBeGreaterThan(10);
});

test("workers with different senders each get every notice, even one that was down", async () => {
  const shop = openShop();
  const [slack, wake] = [[], []];
  const named = (name, got) => [{ name, send: ({ type }) => got.push(type) }];
  await shop.worker({ notify: named("slack", slack), once: true }).ended;
  shop.worker({ notify: named("wake", wake) });
  const asked = await shop.ask("r1");
  await shop.advance(10 * SECOND);
  await shop.decide(asked);
  await shop.advance(MINUTE);
  await shop.worker({ notify: named("slack", slack), once: true }).ended;
  expect([slack, wake]).toEqual(Array(2).fill(["approval-needed", "settled"]));
});

describe("a receiver", () => {
  test("that is down is asked seldom, and then gets everything, while others are not held up", async () => {
    const shop = openShop();
    const [got, others] = [[], []];
    let tries = 0;
    const upAt = shop.now() + 10 * MINUTE;
    const flaky = ({ id }) => (shop.now() < upAt ? refuse({ tries: tries++ }) : got.push(id));
    for (let index = 0; index < 100; index++) await shop.ask(`r${index}`);
    const worker = shop.worker({ notify: [flaky, ({ id }) => others.push(id)] });
    await shop.advance(2 * SECOND);
    expect(others).toHaveLength(100);
    await shop.advance(11 * MINUTE);
    expect(got.toSorted()).toEqual(others.toSorted());
    expect(tries).toBeLessThan(250);
    expect(worker.errors[0]).toMatchObject({ code: "delivery-failed", run: { tenant: "default" } });
  });

  test("that asks for a pause gets it, for all its notices and from a new process too", async () => {
    const shop = openShop();
    const times = [];
    const start = shop.now();
    const notify = [() => (times.push(shop.now() - start) === 1 ? refuse({ retryAfterMs: MINUTE }) : undefined)];
    await shop.ask("r1");
    expect(await shop.worker({ notify, once: true }).ended).toMatchObject({ delivered: 0, undelivered: 1, errors: 1 });
    await shop.ask("r2");
    shop.worker({ notify });
    await shop.advance(2 * MINUTE);
    expect(times).toEqual([0, MINUTE, MINUTE]);
  });

  test("that is slower than a claim keeps its notice, and one that hangs loses it at its timeout", async () => {
    const shop = openShop();
    const signals = [];
    const send = (_, { signal }) => (signals.push(signal) === 1 ? new Promise(() => {}) : shop.sleep(MINUTE));
    const notify = [{ name: "agent", timeoutMs: 2 * MINUTE, send }];
    await shop.ask("r1");
    shop.worker({ notify });
    shop.worker({ notify });
    await shop.advance(2 * MINUTE - SECOND);
    expect(signals).toHaveLength(1);
    await shop.advance(5 * MINUTE);
    expect(signals.map(({ aborted }) => aborted)).toEqual([true, false]);
  });

  test("that refuses a notice for a week loses it, and the host is told", async () => {
    const shop = openShop();
    await shop.decide(await shop.ask("r1"), "deny");
    const worker = shop.worker({ notify: [() => refuse()], intervalMs: 12 * HOUR });
    await shop.advance(9 * 24 * HOUR);
    expect(worker.errors.at(-1).code).toBe("notice-dropped");
    expect((await shop.memory.journal.list({ prefix: "notice/", open: true })).streams).toEqual([]);
  });

  test("gets only its types, and arguments only if it asks, which are not stored", async () => {
    const shop = openShop();
    const got = [];
    const asked = await shop.ask("r1");
    shop.worker({ notify: [{ name: "a", types: ["settled"], includeArgs: true, send: (notice) => got.push(notice) }] });
    await shop.advance(SECOND);
    await shop.decide(asked);
    await shop.advance(SECOND);
    expect(got).toMatchObject([{ type: "settled", args: { cents: 500 } }]);
    const copies = shop.requests.filter(([, stream, record]) => !stream.startsWith("run/") && record.includes("cents"));
    expect(copies).toEqual([]);
  });
});

describe("the store", () => {
  test("may be down for a while", async () => {
    const shop = openShop();
    const upAt = shop.now() + 3 * MINUTE;
    await shop.decide(await shop.ask("r1"));
    const worker = shop.worker({ process: shop.start({ intercept: () => shop.now() < upAt && refuse() }) });
    await shop.advance(4 * MINUTE);
    expect(worker.told()).toEqual(["r1 settled succeeded"]);
    expect(worker.errors.length).toBeLessThan(10);
    expect(worker.errors[0].code).toBe("store-unavailable");
  });

  test("that is wrongly set up ends the worker at its start", async () => {
    const shop = openShop();
    const intercept = () => Promise.reject(new OncewardError("store-misconfigured", "No such table."));
    await expect(shop.worker({ process: shop.start({ intercept }) }).ended).rejects.toThrow("No such table");
  });

  test("may hold a run or an outbox that cannot be read", async () => {
    const shop = openShop();
    await shop.memory.journal.append("run/default/bad", 0, "nonsense", true);
    await shop.memory.journal.append("outbox/default/new", 0, '{"format":2}', true);
    await shop.decide(await shop.ask("r1"));
    const worker = shop.worker({ once: true });
    await worker.ended;
    expect(worker.told()).toEqual(["r1 settled succeeded"]);
    expect(worker.errors.map(({ code }) => code).sort()).toEqual(["format-too-new", "journal-corrupt"]);
  });
});

describe("a stop", () => {
  test("waits for the running tool, starts no other, and leaves the rest to the next worker", async () => {
    const shop = openShop();
    const tools = [shop.tool({ execute: () => shop.sleep(10 * SECOND) })];
    for (const runId of ["r1", "r2"]) await shop.decide(await shop.ask(runId));
    const worker = shop.worker({ tools, concurrency: 1 });
    await shop.advance(SECOND);
    worker.stop();
    await shop.advance(MINUTE);
    expect(await worker.ended).toMatchObject({ finished: true, errors: 0 });
    const statuses = await Promise.all(["r1", "r2"].map(async (id) => (await inspectCall(shop.run(id), "c1")).status));
    expect(statuses.sort()).toEqual(["approved", "succeeded"]);
    const next = shop.worker({ once: true });
    await next.ended;
    expect(next.told().sort()).toEqual(["r1 settled succeeded", "r2 settled succeeded"]);
  });

  test("that runs out of time hands its notice back at once", async () => {
    const shop = openShop();
    await shop.ask("r1");
    const worker = shop.worker({ notify: [() => new Promise(() => {})], stopTimeoutMs: SECOND });
    await shop.advance(SECOND);
    worker.stop();
    await shop.advance(2 * SECOND);
    expect(await worker.ended).toMatchObject({ finished: false, undelivered: 1 });
    expect(await shop.worker({ once: true }).ended).toMatchObject({ delivered: 1 });
  });

  test("before the start touches nothing", async () => {
    const shop = openShop();
    await shop.worker({ signal: AbortSignal.abort() }).ended;
    expect(shop.requests).toEqual([]);
  });
});

test.each([
  [{ notfy: [] }, "no option `notfy`"],
  [{ notify: () => {} }, "`notify` of watch"],
  [{ notify: [undefined] }, "a sender"],
  [{ notify: [{ send() {} }] }, "`name` of a sender"],
  [{ notify: [{ name: "a", send() {}, types: ["done"] }] }, "`types` of a sender"],
  [{ notify: Array(2).fill({ name: "a", send() {} }) }, "Two senders"],
  [{ tools: [{ name: "a" }] }, "`tools` of watch"],
  [{ intervalMs: "1000" }, "`intervalMs` of watch"],
])("refuses the options %j", async (options, message) => {
  const refused = watch(createRuntime({ store: memoryStore() }), options);
  await expect(refused).rejects.toMatchObject({ code: "invalid-config", message: expect.stringContaining(message) });
});
