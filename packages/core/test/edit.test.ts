import { describe, expect, it } from "vitest";
import { z } from "zod";
import { requestApproval } from "../src/adapter.ts";
import { inspectCall, recover, submitApproval } from "../src/index.ts";
import { teamWorld } from "./support/team.ts";
import { ORDER, timesRun, writeTool } from "./support/tools.ts";
import { coded } from "./support/world.ts";

const LESS = { ...ORDER, cents: 400 };
const EDITABLE = { decision: "require-approval", editable: ["cents"] };

async function asked(definition, verdict = EDITABLE) {
  const world = teamWorld(verdict);
  const refund = writeTool({ execute: (args) => args, ...definition });
  const ask = (args = ORDER, id = "c1", options) => world.call(refund, args, id, options);
  await requestApproval(world.run, refund, ORDER, { toolCallId: "c1" });
  return { ...world, refund, ask };
}

describe("an edit", () => {
  it("is what runs, once, whichever amount the model insists on", async () => {
    const input = z.object({ orderId: z.string(), cents: z.number(), currency: z.string().default("usd") });
    const { answer, ask, refund, verify } = await asked({ input });
    const edited = { ...LESS, currency: "usd" };
    expect((await answer("ann", { args: edited })).editedBy).toBe("ann");
    expect(await ask()).toMatchObject({ result: edited, editedArgs: edited, replayed: false });
    for (const [args, id] of [
      [ORDER, "c1"],
      [ORDER, "c2"],
      [LESS, "c3"],
      [LESS, "c3"],
    ]) {
      expect(await ask(args, id)).toMatchObject({ editedArgs: edited, replayed: true });
    }
    expect([timesRun(refund), (await verify()).valid]).toEqual([1, true]);
  });

  it("changes only what policy names, and nothing after a start", async () => {
    const { run, signAs, answer, ask } = await asked();
    await expect(answer("ann", { args: { ...ORDER, orderId: "B2" } })).rejects.toEqual(
      coded("approval-rejected", "args.orderId"),
    );
    const late = await signAs("bob", { args: LESS });
    await answer("ann");
    await ask();
    await expect(submitApproval(run, late)).rejects.toEqual(coded("approval-rejected", "has started"));
  });

  it("is refused if its arguments are not the signed ones, and harmless if it is submitted twice", async () => {
    const { run, signAs } = await asked();
    const signed = await signAs("ann", { args: LESS });
    const swapped = { ...signed, edit: { ...signed.edit, args: { ...ORDER, cents: 9 } } };
    await expect(submitApproval(run, swapped)).rejects.toEqual(coded("approval-rejected", "not the ones"));
    expect(await submitApproval(run, signed)).toEqual(await submitApproval(run, signed));
  });

  it("makes earlier signatures count no more", async () => {
    const { answer, ask } = await asked({}, { ...EDITABLE, approvers: [["ann"], ["bob"]] });
    await answer("ann");
    await answer("bob", { args: LESS });
    expect((await ask()).request).toMatchObject({ args: LESS, editedBy: "bob", filledBy: [null, "bob"] });
  });

  it("is put to policy once by recovery, which may then want fewer people", async () => {
    const both = { ...EDITABLE, approvers: [["ann"], ["bob"]] };
    const { runtime, answer, refund } = await asked({}, ({ args }) => (args.cents > 300 ? both : EDITABLE));
    const sweep = async () =>
      (await recover(runtime, { tools: [refund] })).runs[0].outcomes.map(({ status }) => status);
    await answer("ann", { args: LESS });
    expect([await sweep(), await sweep()]).toEqual([["awaiting-approval"], []]);
    await answer("ann", { args: { ...ORDER, cents: 300 } });
    expect(await sweep()).toEqual(["succeeded"]);
  });

  it("is told to another run that gets the result through its key", async () => {
    const { answer, ask, inRun, refund } = await asked({ key: ({ orderId }) => orderId });
    await answer("ann", { args: LESS });
    await ask();
    expect(await inRun("run-2").call(refund, ORDER)).toMatchObject({ replayed: true, editedArgs: LESS });
  });

  it("makes the caller's own checks count no more", async () => {
    const { run, runtime, answer, ask, refund } = await asked({ callerChecks: true });
    await ask();
    await answer("ann", { args: LESS });
    await recover(runtime, { tools: [refund] });
    expect([(await ask()).status, timesRun(refund)]).toEqual(["in-progress", 0]);
    expect((await ask(ORDER, "c1", { checkedDigest: (await inspectCall(run, "c1")).actionDigest })).result).toEqual(
      LESS,
    );
  });

  it("is verified even if policy now allows the call", async () => {
    const { worker, signAs, rules, ask, refund } = await asked();
    const gullible = worker({ authenticator: { verify: () => ({ authenticated: true }) } });
    await submitApproval(gullible.run, { ...(await signAs("ann", { args: LESS })), proof: "forged" });
    rules.verdict = "allow";
    expect(await ask()).toMatchObject({ status: "denied", retryable: false, reason: expect.stringContaining("edit") });
    expect(timesRun(refund)).toBe(0);
  });

  it("survives a new version of the tool, and is then approved afresh", async () => {
    const { answer, call } = await asked();
    await answer("ann", { args: LESS });
    const next = writeTool({ version: "2", execute: (args) => args });
    expect((await call(next, ORDER, "c1")).request.args).toEqual(LESS);
    await answer("bob");
    expect((await call(next, ORDER, "c1")).result).toEqual(LESS);
  });

  it.each([
    ["the schema refuses it", { input: z.object({ orderId: z.string(), cents: z.number().min(450) }) }, "failed"],
    [
      "the schema changes it",
      { input: z.object({ orderId: z.string(), cents: z.number().transform((n) => Math.max(n, 450)) }) },
      "failed",
    ],
    ["it changes the key", { key: ({ cents }) => cents }, "conflict"],
    ["policy denies it", {}, "denied"],
  ])("does not run if %s", async (_, definition, status) => {
    const { answer, ask, refund } = await asked(definition, ({ args }) => (args.cents === 400 ? "deny" : EDITABLE));
    await answer("ann", { args: LESS });
    expect([(await ask()).status, (await ask()).status, timesRun(refund)]).toEqual([status, status, 0]);
  });

  it("is a conflict if it meets a twin", async () => {
    const { answer, ask, refund } = await asked({}, ({ args }) => (args.cents === 400 ? "allow" : EDITABLE));
    await ask(LESS, "c0");
    await answer("ann", { args: LESS });
    expect(await ask()).toMatchObject({ status: "conflict", reason: expect.stringContaining('"c0"') });
    expect(timesRun(refund)).toBe(1);
  });
});
