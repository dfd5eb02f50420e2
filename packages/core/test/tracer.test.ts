import { AsyncLocalStorage } from "node:async_hooks";
import { describe, expect, it } from "vitest";
import { ORDER, throwing, writeTool } from "./support/tools.ts";
import { createWorld } from "./support/world.ts";

describe("a tracer", () => {
  it.each([
    ["throws", throwing(new Error("broken"))],
    ["rejects", () => Promise.reject(new Error("broken"))],
    ["never runs the call", () => ({ status: "denied" })],
    ["runs the call twice", (_, run) => [run(), run()]],
  ])("that %s changes nothing", async (_, wrap) => {
    const broken = throwing(new Error("broken"));
    const { call } = createWorld({ tracer: { call: wrap, emit: broken, attach: broken } }).worker();
    let runs = 0;
    const outcome = await call(writeTool({ execute: () => ++runs }), ORDER, "c1");
    expect([outcome, runs]).toMatchObject([{ status: "succeeded", result: 1, replayed: false }, 1]);
  });
});

it("an event fires in its own call's async context, although calls share a record", async () => {
  const caller = new AsyncLocalStorage();
  const heard = new Set();
  const world = createWorld({
    events: { emit: ({ toolCallId }) => heard.add(`${toolCallId} in ${caller.getStore()}`) },
  });
  const { begin } = world.worker();
  await world.clock.finish(Promise.all(["a", "b"].map((id) => caller.run(id, () => begin(writeTool(), { id }, id)))));
  expect(await world.records()).toHaveLength(2);
  expect([...heard]).toEqual(["a in a", "b in b"]);
});
