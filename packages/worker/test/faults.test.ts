import { cancelCall, inspectCall } from "@onceward/core";
import { expect, test } from "vitest";
import { MINUTE, openShop, SECOND } from "./support/shop.ts";

const SEEDS = Array.from({ length: Number(process.env.WORKER_SEEDS ?? 8) }, (_, index) => index + 1);

function randomFrom(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
}

test.each(SEEDS)(
  "seed %i: through deaths, outages and lost replies, each wait is settled for each sender",
  async (seed) => {
    const random = randomFrom(seed);
    const pick = (choices) => choices[Math.floor(random() * choices.length)];
    const shop = openShop();
    let isStormy = true;
    const strikes = (chance) => isStormy && random() < chance;
    const tool = shop.tool({
      async execute({ cents }) {
        await shop.sleep(random() * 3 * SECOND);
        shop.effects.push(cents);
      },
      reconcile: ({ cents }) => ({ status: shop.effects.includes(cents) ? "applied" : "not-applied" }),
    });

    const heard = { pager: [], agent: [] };
    const sender = (name) => ({
      name,
      send: (notice) => (strikes(0.2) ? Promise.reject(new Error("down")) : heard[name].push(notice)),
    });
    async function intercept(method, stream, record, life, position, open) {
      if (strikes(0.1)) await shop.sleep(random() * 2 * SECOND);
      if (method === "append" && strikes(0.05)) {
        await shop.memory.journal.append(stream, position, record, open);
        throw new Error("The reply was lost.");
      }
      if (strikes(0.05)) throw new Error("The store is down.");
      life.isDead ||= method === "append" && strikes(0.02);
    }
    const roles = [
      { tools: [tool], notify: [sender("agent")] },
      { tools: [tool], notify: [] },
      { tools: undefined, notify: [sender("pager")] },
    ];
    for (const role of roles) await shop.worker({ ...role, once: true }).ended;
    const workers = [];
    async function pass(ms) {
      for (const [index, role] of roles.entries()) {
        if (workers[index]?.life.isDead !== false)
          workers[index] = shop.worker({ ...role, process: shop.start({ intercept }) });
      }
      await shop.advance(ms);
    }

    const calls = [];
    const undecided = [];
    for (let step = 0; step < 40 || undecided.length > 0; step++) {
      if (step < 40 && random() < 0.5) {
        const call = { runId: pick(["r1", "r2", "r3", "r4"]), toolCallId: `c${step}`, cents: 500 + step };
        const { runId, ...rest } = call;
        const asked = await shop.ask(runId, { ...rest, using: tool });
        if (asked.status === "awaiting-approval") {
          calls.push(call);
          undecided.push(asked);
        }
      } else if (undecided.length > 0) {
        const [asked] = undecided.splice(Math.floor(random() * undecided.length), 1);
        const answer = pick(["approve", "approve", "deny", "cancel"]);
        if (answer === "cancel") await cancelCall(shop.run(asked.request.runId), asked.toolCallId, { actor: "lead" });
        else await shop.decide(asked, answer);
      }
      await pass(pick([0, 0, 300, 2 * SECOND, 8 * SECOND]));
    }
    isStormy = false;
    await pass(SECOND);
    await pass(6 * MINUTE);

    expect(calls.length).toBeGreaterThan(0);
    for (const { runId, toolCallId, cents } of calls) {
      const { status } = await inspectCall(shop.run(runId), toolCallId);
      expect(shop.effects.filter((paid) => paid === cents)).toHaveLength(status === "succeeded" ? 1 : 0);
      const settled = Object.values(heard).map((notices) => {
        const own = notices.filter((notice) => notice.type === "settled" && notice.toolCallId === toolCallId);
        return [...new Set(own.map((notice) => `${notice.status} ${notice.id}`))];
      });
      expect(settled, toolCallId).toEqual([[expect.stringMatching(`^${status} `)], settled[0]]);
    }
    expect((await shop.memory.journal.list({ prefix: "", open: true })).streams).toEqual([]);
  },
);
