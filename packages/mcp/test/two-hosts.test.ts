import { memoryStore } from "@onceward/core";
import { afterEach, describe, expect, it, vi } from "vitest";
import { outcomeOf, textOf, until } from "./scene.ts";
import { approvers, shop } from "./shop.ts";

afterEach(() => vi.useRealTimers());

describe.each([
  { where: "in two processes", config: {}, sharesGuard: false },
  { where: "in two processes and two runs", config: { callsPerRun: 1 }, sharesGuard: false },
  { where: "on one guard", config: {}, sharesGuard: true },
])("two hosts $where", ({ config, sharesGuard }) => {
  async function windows(more = {}) {
    const scene = shop({ ...config, ...more });
    const left = await scene.start();
    return { ...scene, left, open: () => scene.start({}, sharesGuard ? left.guard : undefined) };
  }

  it("each run their own call, though it is the same and the other's still runs", async () => {
    const { left, open, refunds, release } = await windows();
    const right = await open();
    await left.cancelMidway("A");
    const replies = [right.refund("A"), (await open()).refund("B")];
    await until(() => expect(refunds).toHaveLength(3));
    release();
    expect((await Promise.all(replies)).map(outcomeOf)).toEqual([undefined, undefined]);
  });

  it("keep a lost reply for the host that lost it", async () => {
    const { left, open } = await windows();
    await left.loseReply("A");
    expect(textOf(await (await open()).refund("A"))).toBe("refund 2");
    expect(textOf(await left.refund("A"))).toMatch(/^refund 1\nOnceward/);
  });

  it("hand on, once, a lost reply whose host has left", async () => {
    const { left, open } = await windows();
    const right = await open();
    await left.loseReply("A");
    await left.leave();
    expect(textOf(await right.refund("A"))).toMatch(/^refund 1\nOnceward/);
    expect(textOf(await right.refund("A"))).toBe("refund 2");
  });

  it("join a running call whose host has left", async () => {
    const { left, open, release, refunds } = await windows();
    await left.cancelMidway("A");
    await left.client.close();
    const right = await open();
    const retry = right.refund("A");
    await right.call("total", {});
    release();
    expect(textOf(await retry)).toMatch(/^refund 1\nOnceward/);
    expect(textOf(await right.refund("A"))).toBe("refund 2");
    expect(refunds).toHaveLength(2);
  });

  it("share a key, an approval and a block", async () => {
    const tools = { refund: { key: "order", policy: "require-approval" } };
    const { left, open, decide, refunds } = await windows({ approvers, tools });
    const right = await open();
    await decide(outcomeOf(await left.refund("A")), "approve");
    expect(textOf(await right.refund("A"))).toBe("refund 1");
    expect(textOf(await left.refund("A"))).toMatch(/^refund 1\nOnceward/);

    await decide(outcomeOf(await left.refund("B", -1)), "approve");
    const { blockedBy } = outcomeOf(await left.refund("B", -1));
    expect(outcomeOf(await right.refund("C"))).toMatchObject({ status: "blocked", blockedBy });
    expect(refunds).toEqual(["A", "B"]);
  });
});

it.each([1, 1_000])(
  "holds back a write of a host that may be the restart of a silent one (%i a run)",
  async (calls) => {
    const store = memoryStore();
    const scene = shop({ callsPerRun: calls, leaseMs: 600_000 }, store);
    let isDead = false;
    const append = (...args) => (isDead ? Promise.reject(new Error("dead")) : store.journal.append(...args));
    const first = await scene.start({ store: { ...store, journal: { ...store.journal, append } } });
    await first.cancelMidway("A");
    isDead = true;
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 1_000 });

    const second = await scene.start();
    const reworded = second.refund("A, please");
    await second.call("total", {});
    vi.setSystemTime(Date.now() + 600_000);
    expect(outcomeOf(await reworded).status).toBe("blocked");
    expect(scene.refunds).toEqual(["A"]);
    vi.useRealTimers();
    isDead = false;
  },
);

it("uses the approved one of two requests for one action", async () => {
  const { start, decide } = shop({ approvers, writes: "require-approval" });
  const { refund } = await start();
  const requests = await Promise.all([refund("A"), refund("A")]);
  await decide(outcomeOf(requests[1]), "approve");
  expect(textOf(await refund("A"))).toBe("refund 1");
});
