import { setTimeout as sleep } from "node:timers/promises";
import { inspect, memoryStore } from "@onceward/core";
import { afterEach, describe, expect, it, vi } from "vitest";
import { outcomeOf, textOf, until } from "./scene.ts";
import { shop } from "./shop.ts";

afterEach(() => vi.useRealTimers());

describe("a deliberate repeat runs", () => {
  it("straight after the first reply, and after a restart", async () => {
    const { start, refunds } = shop();
    const { refund } = await start();
    for (let times = 0; times < 3; times++) await refund("A");
    expect(textOf(await (await start()).refund("A"))).toBe("refund 4");
    expect(refunds).toHaveLength(4);
  });

  it("when equal calls are sent in parallel", async () => {
    const { refund } = await shop().start();
    const replies = await Promise.all([refund("A"), refund("A"), refund("A")]);
    expect(replies.map(textOf)).toEqual(["refund 1", "refund 2", "refund 3"]);
  });

  it("after an error reply, which blocks nothing", async () => {
    const { start, refunds } = shop();
    const { refund } = await start();
    const error = { content: [{ type: "text", text: "The bank said no." }], isError: true };
    expect([await refund("A", -1), await refund("A", -1)]).toEqual([error, error]);
    expect(refunds).toHaveLength(2);
  });

  it("once a lost reply is older than replayForMs", async () => {
    const { refund, loseReply } = await shop({ replayForMs: 60_000 }).start();
    await loseReply("A");
    vi.setSystemTime(Date.now() + 61_000);
    expect(textOf(await refund("A"))).toBe("refund 2");
  });

  it("when the client cancels a request that it had the reply to long before", async () => {
    const { refund } = await shop().start();
    const turn = new AbortController();
    await refund("A", 5, { signal: turn.signal });
    await sleep(2_300);
    turn.abort();
    expect(textOf(await refund("A"))).toBe("refund 2");
  });
});

describe("a retry gets the first result", () => {
  it("whatever the order of its arguments, and with other calls in between", async () => {
    const { call, refund, loseReply } = await shop().start();
    await loseReply("A");
    await refund("B");
    const retry = await call("refund", { cents: 5, order: "A" });
    expect(textOf(retry)).toMatch(/^refund 1\nOnceward: .* It was not repeated/);
    expect(textOf(await refund("A"))).toBe("refund 3");
  });

  it("and the progress of the call that it joined, which was never told of the cancellation", async () => {
    const { start, holdReplies, release, aborted, refunds } = shop();
    const { refund, client } = await start();
    const [patience, onprogress] = [new AbortController(), vi.fn()];
    client.onerror = vi.fn();
    holdReplies();
    refund("A", 5, { signal: patience.signal, onprogress: () => {} }).catch(() => {});
    await until(() => expect(refunds).toHaveLength(1));
    patience.abort();
    const retry = refund("A", 5, { onprogress });
    await sleep(50);
    release();
    expect((await retry).content[0].text).toBe("refund 1");
    expect(onprogress).toHaveBeenCalledExactlyOnceWith({ progress: 1 });
    expect(client.onerror).not.toHaveBeenCalled();
    expect(aborted).toEqual([]);
  });

  it("from a host that timed out without cancelling", async () => {
    const { start, holdReplies, release, refunds } = shop();
    const { refund } = await start();
    holdReplies();
    const first = refund("A");
    await until(() => expect(refunds).toHaveLength(1));
    await sleep(300);
    const retry = refund("A");
    await sleep(50);
    release();
    expect([(await first).content[0].text, (await retry).content[0].text]).toEqual(["refund 1", "refund 1"]);
  });

  it("when the cancellation crossed the reply", async () => {
    const { start, refunds } = shop();
    const { refund, near } = await start();
    const patience = new AbortController();
    const deliver = near.onmessage;
    near.onmessage = () => {
      near.onmessage = deliver;
      setTimeout(() => patience.abort(), 20);
    };
    await expect(refund("A", 5, { signal: patience.signal })).rejects.toThrow();
    expect(outcomeOf(await refund("A")).replayed).toBe(true);
    expect(refunds).toHaveLength(1);
  });

  it("when the connection closed under the call", async () => {
    const { start, holdReplies, release, refunds, aborted } = shop();
    const first = await start();
    holdReplies();
    const lost = first.refund("A").catch((error) => error);
    await until(() => expect(refunds).toHaveLength(1));
    await first.client.close();
    release();
    await first.guard.drain();
    expect(await lost).toBeInstanceOf(Error);
    expect(aborted).toEqual([]);
    expect((await (await start()).refund("A")).content[0].text).toBe("refund 1");
  });

  it("from a server that ignores cancellations and replies after the guard has stopped waiting", async () => {
    const { start, release, run, aborted } = shop({ lateReplyMs: 20 });
    const { cancelMidway, refund, guard, server } = await start();
    server.server.removeNotificationHandler("notifications/cancelled");
    await cancelMidway("A");
    await guard.drain();
    expect((await inspect(run("calls-000001"))).status).toBe("BLOCKED_NEEDS_GATE");
    release();
    await until(async () => expect((await inspect(run("calls-000001"))).status).toBe("READY"));
    expect([(await refund("A")).content[0].text, aborted]).toEqual(["refund 1", []]);
  });
});

describe("a cancellation", () => {
  it("reaches the server at once for a read, which then runs again", async () => {
    const { start, aborted, release } = shop();
    const { cancelMidway, call } = await start();
    await cancelMidway("A", "search");
    await until(() => expect(aborted).toEqual(["search"]));
    release();
    expect(textOf(await call("search", { order: "A", cents: 5 }))).toBe("refund 2");
  });

  it("does not hold up its own retry, when it comes before the write has reached the server", async () => {
    const { refund } = await shop().start();
    const patience = new AbortController();
    refund("A", 5, { signal: patience.signal }).catch(() => {});
    patience.abort();
    expect(textOf(await refund("A"))).toBe("refund 1");
  });

  it("stops a write that has not reached the server", async () => {
    const { start, refunds } = shop();
    const { refund, guard } = await start();
    const patience = new AbortController();
    const cancelled = refund("A", 5, { signal: patience.signal }).catch(() => {});
    patience.abort();
    await cancelled;
    await guard.drain();
    expect(refunds).toEqual([]);
    expect(textOf(await refund("A"))).toBe("refund 1");
  });
});

describe("a cancellation of a stoppable write", () => {
  const stoppable = (more = {}) => shop({ tools: { refund: { stoppable: true, ...more } } });

  it("reaches the server at once, and leaves the outcome unknown if no reply follows", async () => {
    const { start, aborted, refunds } = stoppable();
    const { cancelMidway, refund } = await start();
    await cancelMidway("A");
    await until(() => expect(aborted).toEqual(["refund"]));
    expect(outcomeOf(await refund("A")).status).toBe("blocked");
    expect(refunds).toEqual(["A"]);
  });

  it("keeps the result that the server gives all the same", async () => {
    const { start, release } = stoppable();
    const { cancelMidway, refund, server, guard } = await start();
    server.server.removeNotificationHandler("notifications/cancelled");
    await cancelMidway("A");
    release();
    await guard.drain();
    expect(textOf(await refund("A"))).toMatch(/^refund 1\nOnceward/);
  });

  it.each(["pass", "not-applied"])("takes an error after it for unknown, also with onError %s", async (onError) => {
    const { start, release, holdReplies, refunds } = stoppable({ onError });
    const { refund, server, guard, client } = await start();
    server.server.removeNotificationHandler("notifications/cancelled");
    const patience = new AbortController();
    holdReplies();
    refund("A", -1, { signal: patience.signal }).catch(() => {});
    await until(() => expect(refunds).toHaveLength(1));
    patience.abort();
    await client.ping();
    release();
    await guard.drain();
    expect(outcomeOf(await refund("B")).status).toBe("blocked");
  });

  it("does not run a retry whose host left while it waited for the outcome", async () => {
    const { start, release, refunds } = stoppable();
    const first = await start();
    first.server.server.removeNotificationHandler("notifications/cancelled");
    await first.cancelMidway("A");
    first.refund("A").catch(() => {});
    await first.call("total", {});
    await first.client.close();
    release();
    await first.guard.drain();
    expect(outcomeOf(await (await start()).refund("A")).replayed).toBe(true);
    expect(refunds).toEqual(["A"]);
  });

  it("is not what a closed connection means", async () => {
    const { start, release, holdReplies, refunds, aborted } = stoppable();
    const first = await start();
    holdReplies();
    first.refund("A").catch(() => {});
    await until(() => expect(refunds).toHaveLength(1));
    await first.client.close();
    release();
    await first.guard.drain();
    expect([outcomeOf(await (await start()).refund("A")).replayed, aborted]).toEqual([true, []]);
  });
});

describe("a write that stays unanswered after its cancellation", () => {
  async function givenUp() {
    const scene = shop({ lateReplyMs: 20 });
    const { cancelMidway, refund, guard } = await scene.start();
    await cancelMidway("A");
    await guard.drain();
    scene.release();
    return { ...scene, refund, blocked: outcomeOf(await refund("B")) };
  }

  it("is cancelled at the server, and blocks", async () => {
    const { aborted, blocked, refunds } = await givenUp();
    expect([aborted, blocked.status, refunds]).toEqual([["refund"], "blocked", ["A"]]);
  });

  it("is given up also when only the retry was cancelled, and the first request never was", async () => {
    const { start, holdReplies, refunds } = shop({ lateReplyMs: 20 });
    const { refund, client } = await start();
    holdReplies();
    const first = refund("A");
    await until(() => expect(refunds).toHaveLength(1));
    vi.setSystemTime(Date.now() + 1_000);
    const patience = new AbortController();
    refund("A", 5, { signal: patience.signal }).catch(() => {});
    await client.ping();
    patience.abort();
    expect([outcomeOf(await first).status, refunds]).toEqual(["blocked", ["A"]]);
  });

  it("runs on the retry once it is found not applied", async () => {
    const { resolve, blocked, refund } = await givenUp();
    vi.setSystemTime(Date.now() + 60_000);
    await resolve(blocked, "not-applied");
    expect(textOf(await refund("A"))).toBe("refund 2");
  });

  it("replays the operator's result, however long the operator took", async () => {
    const { resolve, blocked, refund } = await givenUp();
    vi.setSystemTime(Date.now() + 5 * 86_400_000);
    await resolve(blocked, "applied", { result: { receipt: "r-1" } });
    expect(textOf(await refund("A"))).toContain('It took effect: {"receipt":"r-1"}');
  });

  it("stays unrepeated once it is abandoned, while other writes go on", async () => {
    const { resolve, blocked, refund, refunds } = await givenUp();
    await resolve(blocked, "abandoned");
    for (let times = 0; times < 2; times++) expect(outcomeOf(await refund("A")).status).toBe("abandoned");
    await refund("B");
    expect(refunds).toEqual(["A", "B"]);
  });
});

describe("with a store that fails", () => {
  function flaky() {
    const store = memoryStore();
    const faults = { fails: (_stream) => false, repeats: false };
    const append = async (stream, ...rest) => {
      if (faults.fails(stream)) throw new Error("The store is down.");
      if (faults.repeats) await store.journal.append(stream, ...rest);
      return store.journal.append(stream, ...rest);
    };
    return { faults, ...shop({}, { ...store, journal: { ...store.journal, append } }) };
  }

  it("runs nothing while it is down", async () => {
    const { faults, start, refunds } = flaky();
    const { refund } = await start();
    faults.fails = () => true;
    expect(textOf(await refund("A"))).toMatch(/^Onceward did not run this call\. .*The store is down\./);
    expect(refunds).toEqual([]);
  });

  it("still knows that a reply was delivered when that could not be saved at the time", async () => {
    const { faults, start, refunds } = flaky();
    const { refund, guard } = await start();
    faults.fails = (stream) => stream === "mcp/shop" && refunds.length === 1;
    await refund("A");
    await guard.drain();
    faults.fails = () => false;
    expect(textOf(await refund("A"))).toBe("refund 2");
  });

  it("knows its own record when an append is sent twice", async () => {
    const { faults, start, run } = flaky();
    const { refund } = await start();
    faults.repeats = true;
    expect([textOf(await refund("A")), textOf(await refund("A"))]).toEqual(["refund 1", "refund 2"]);
    expect((await inspect(run("calls-000001"))).receipts).toHaveLength(2);
  });

  it("refuses a record from a newer release", async () => {
    const { start, store } = shop();
    await store.journal.append("mcp/shop", 0, '{"format":2}', false);
    expect(outcomeOf(await (await start()).refund("A")).code).toBe("format-too-new");
  });
});
