import { describe, expect, it } from "vitest";
import { inspect } from "../src/index.ts";
import { ruling } from "./support/approvers.ts";
import { forever } from "./support/journal-tap.ts";
import { ORDER, throwing, writeTool } from "./support/tools.ts";
import { coded, createWorld } from "./support/world.ts";

function listening(options) {
  const heard = [];
  const world = createWorld({ events: { emit: (event) => heard.push(event) }, ...options });
  return { ...world, ...world.worker(), heard, steps: () => heard.map(({ type, status }) => `${type} ${status}`) };
}

const PLAIN_CALL = ["DECISION_SEAL unstarted", "POLICY_DECISION unstarted", "START running", "OBSERVATION succeeded"];

describe("events", () => {
  it("tell each step with its ids, state, digest and timing", async () => {
    const { clock, call, run, heard, steps } = listening();
    await call(writeTool({ execute: () => clock.sleep(12) }), ORDER, "c1");
    expect(steps()).toEqual(PLAIN_CALL);
    expect(heard.at(-1)).toEqual({
      type: "OBSERVATION",
      at: clock.now(),
      tenant: "default",
      runId: "run-1",
      toolCallId: "c1",
      tool: "refund",
      effect: "NON_IDEMPOTENT_WRITE",
      actionDigest: (await inspect(run)).receipts[0].actionDigest,
      status: "succeeded",
      attempt: 1,
      durationMs: 12,
    });
  });

  it("carry no arguments, facts, results, reasons, seals or error text", async () => {
    const { call, run, heard, steps } = listening({ policy: ruling({ decision: "allow", reason: "secret" }) });
    await call(writeTool({ execute: () => "secret" }), "secret", "c1", { facts: { note: "secret" } });
    await call(writeTool({ execute: throwing(new Error("secret")) }), "secret too", "c2");
    expect(steps().at(-1)).toBe("UNKNOWN unknown");
    const seals = (await inspect(run)).receipts.map(({ seal }) => seal);
    for (const hidden of ["secret", ...seals]) expect(JSON.stringify(heard)).not.toContain(hidden);
  });

  it("follow the durable write, so a failed or lost one is never told", async () => {
    const { call, tap, worker, steps } = listening();
    tap.down = true;
    await expect(call(writeTool(), ORDER, "c1")).rejects.toEqual(coded("store-unavailable"));
    expect(steps()).toEqual([]);
    await worker().call(writeTool(), ORDER, "c1");
    await worker().call(writeTool(), ORDER, "c2");
    expect(steps()).toEqual([...PLAIN_CALL, "DUPLICATE succeeded"]);
  });

  it("are told once for a write whose reply was lost", async () => {
    const { call, tap, steps } = listening();
    tap.once("START", (land) => land().then(throwing(new Error("ECONNRESET"))));
    await call(writeTool(), ORDER);
    expect(steps()).toEqual(PLAIN_CALL);
  });

  it.each([
    ["throws", throwing(new Error("sink is down"))],
    ["rejects", () => Promise.reject(new Error("sink is down"))],
    ["hangs", forever],
  ])("do not touch or delay the call when the sink %s", async (_, emit) => {
    const { begin } = createWorld({ events: { emit } }).worker();
    expect(await begin(writeTool(), ORDER)).toMatchObject({ status: "succeeded", result: { refund: 1 } });
  });
});
