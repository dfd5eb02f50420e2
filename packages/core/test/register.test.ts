import { expect, it } from "vitest";
import { openRegister } from "../src/adapter.ts";
import { createRuntime, memoryStore } from "../src/index.ts";
import { journalTap } from "./support/journal-tap.ts";
import { MINUTE, SECOND, virtualClock } from "./support/virtual-clock.ts";

const FORMAT = {
  initial: 0,
  encode: (value, nonce) => JSON.stringify({ nonce, value }),
  decode: (record) => JSON.parse(record).value,
};

function counters() {
  const [clock, store] = [virtualClock(), memoryStore()];
  function open() {
    const tap = journalTap(() => store.journal, {});
    const limits = { portTimeoutMs: 10 * MINUTE };
    const runtime = createRuntime({
      store: { ...store, journal: tap.journal },
      environment: clock.environment(),
      limits,
    });
    const register = openRegister(runtime, "count", FORMAT);
    return { tap, register, next: () => register.submit((draft) => ++draft.value) };
  }
  return { clock, open };
}

it("gives each of two processes' transactions its own turn, in one record for each batch", async () => {
  const { clock, open } = counters();
  const [left, right] = [open(), open()];
  const tickets = await clock.finish(Promise.all([left, right, left, right].map(({ next }) => next())));
  expect(tickets.sort()).toEqual([1, 2, 3, 4]);
  expect(right.tap.appends.at(-1).position).toBe(1);
});

it("answers from a fresh read when nothing changes, and takes back a transaction that throws", async () => {
  const { open } = counters();
  const [left, right] = [open(), open()];
  await left.next();
  await right.next();
  const refused = left.register.submit((draft) => {
    draft.value = 100;
    throw new Error("No.");
  });
  await expect(refused).rejects.toThrow("No.");
  expect([await left.register.submit(({ value }) => value), left.tap.appends.length]).toEqual([2, 1]);
});

it("counts once when the reply to its append is lost and another process writes after it", async () => {
  const { clock, open } = counters();
  const [left, right] = [open(), open()];
  left.tap.onAppend = async (_append, land) => {
    if ((await land()) === "taken") return "taken";
    await right.next();
    throw new Error("ECONNRESET");
  };
  expect([await clock.finish(left.next()), await right.next()]).toEqual([1, 3]);
});

it("reads across a trimmed gap, and refuses an append that may have gone into one", async () => {
  const { clock, open } = counters();
  const [idle, frozen, busy] = [open(), open(), open()];
  await idle.next();
  frozen.tap.onAppend = async () => {
    frozen.tap.onAppend = (_append, land) => land();
    for (let times = 0; times < 3; times++) await busy.next();
    await clock.sleep(MINUTE + SECOND);
    await busy.register.trim(3, "trimmed");
    return "appended";
  };
  await expect(clock.finish(frozen.next())).rejects.toMatchObject({ code: "store-unavailable" });
  expect([await idle.next(), await frozen.next()]).toEqual([5, 6]);
});
