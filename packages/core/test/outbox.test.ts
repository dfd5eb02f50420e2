import { describe, expect, it } from "vitest";
import { cancelCall, inspectCall, NotAppliedError, OncewardError, resolveCall, submitApproval } from "../src/index.ts";
import { ruling, sign } from "./support/approvers.ts";
import { ORDER, throwing, writeTool } from "./support/tools.ts";
import { attemptOf, coded, createWorld } from "./support/world.ts";

const OUTBOX = "outbox/default/run-1";
const policy = ruling(({ args }) => (args.large ? { decision: "require-approval" } : "allow"));

function marking(notices = true) {
  const world = createWorld({ policy, notices });
  const marks = async () =>
    (await world.records(OUTBOX)).map(JSON.parse).map(({ position, calls }) => [position, ...calls]);
  return { ...world, ...world.worker(), marks };
}

describe("the outbox", () => {
  it("is not touched by calls that never wait", async () => {
    const { call, dump } = marking();
    await call(writeTool(), ORDER, "c1");
    await call(writeTool({ execute: throwing(new NotAppliedError("Declined.")) }), { other: 1 }, "c2");
    expect(Object.keys(await dump())).toEqual(["run/default/run-1"]);
  });

  it("names each record of a wait, from its request to its result, and a start beside it", async () => {
    const { call, run, marks } = marking();
    const { request } = await call(writeTool(), { large: true }, "c1");
    await call(writeTool(), ORDER, "c2");
    await submitApproval(run, sign(request));
    await call(writeTool(), { large: true }, "c1");
    await call(writeTool(), { large: true }, "twin");
    expect(await marks()).toEqual([[0, "c1"], [1], [3, "c1"], [4, "c1"], [5, "c1"]]);
  });

  it("names the end of an unknown that no record announced", async () => {
    const { crashIn, run, marks } = marking();
    await crashIn(writeTool(), ORDER, "c1");
    await resolveCall(run, attemptOf("c1"), { status: "applied", actor: "on-call" });
    expect(await marks()).toEqual([[1, "c1"]]);
  });

  it("is marked first, so no wait ends if it cannot be", async () => {
    const { call, run, worker } = marking();
    await call(writeTool(), { large: true }, "c1");
    const full = new OncewardError("store-full", "No room.");
    const wrap = (store) => {
      const append = (stream, ...rest) =>
        stream === OUTBOX ? Promise.reject(full) : store.journal.append(stream, ...rest);
      return { ...store, journal: { ...store.journal, append } };
    };
    await expect(cancelCall(worker({ wrap }).run, "c1", { actor: "on-call" })).rejects.toEqual(coded("store-full"));
    expect(await inspectCall(run, "c1")).toMatchObject({ status: "awaiting-approval" });
  });

  it('is marked under "if-watched" only once a worker has been there', async () => {
    const { call, run, marks, tap } = marking("if-watched");
    await call(writeTool(), { large: true }, "c1");
    expect(await marks()).toEqual([]);
    await tap.journal.append("watchers", 0, "{}", false);
    await cancelCall(run, "c1", { actor: "on-call" });
    expect(await marks()).toEqual([[1, "c1"]]);
  });
});
