import { describe, expect, it } from "vitest";
import { decideApproval, inspectCall, mayDecide, recover, submitApproval } from "../src/index.ts";
import { KEYS } from "./support/approvers.ts";
import { AS_SHOP, authenticator, teamWorld } from "./support/team.ts";
import { ORDER, timesRun, writeTool } from "./support/tools.ts";
import { coded } from "./support/world.ts";

const FINANCE = { groups: ["finance"] };
const needing = (approvers) => ({ decision: "require-approval", approvers });

async function asked(approvers) {
  const world = teamWorld(needing(approvers));
  const refund = writeTool();
  const ask = () => world.call(refund, ORDER, "c1");
  await ask();
  return { ...world, refund, ask };
}

describe("a quorum", () => {
  it.each([
    ["ann", "bob"],
    ["bob", "ann"],
  ])("is filled whether %s or %s signs first", async (...actors) => {
    const { answer, ask, verify, runtime, refund } = await asked([[{ group: "finance" }], ["ann"]]);
    expect((await answer(actors[0], FINANCE)).status).toBe("awaiting-approval");
    expect((await ask()).request.filledBy).toEqual([actors[0], null]);
    expect((await answer(actors[1], FINANCE)).approval.filledBy).toEqual(["bob", "ann"]);
    await recover(runtime, { tools: [refund] });
    expect(timesRun(refund)).toBe(1);
    expect(await verify()).toMatchObject({ valid: true, approvals: { verified: 2 } });
  });

  it("tells a host who may sign", async () => {
    const { request } = await (await asked([[{ group: "finance" }], ["ann"]])).ask();
    const people = [{ actor: "ann" }, { actor: "bob", ...FINANCE }, { actor: "eve", groups: ["sales"] }];
    expect(people.map((person) => mayDecide(request, person))).toEqual([true, true, false]);
  });

  it("is not filled by one person who signs twice, and asking again writes nothing", async () => {
    const { answer, ask, records } = await asked([[{ group: "finance" }], [{ group: "finance" }]]);
    await answer("ann", FINANCE);
    await answer("ann", { groups: ["finance", "sales"] });
    const written = await records();
    expect((await ask()).request.filledBy).toEqual(["ann", null]);
    expect(await records()).toEqual(written);
  });

  it("ends at a denial by anyone who may approve, and by nobody else", async () => {
    const { answer, ask } = await asked([["ann"], ["bob"]]);
    await answer("ann");
    await expect(answer("eve", { decision: "deny" })).rejects.toEqual(coded("approval-rejected", "ann, bob"));
    await answer("bob", { decision: "deny", reason: "Too much." });
    expect(await ask()).toMatchObject({ status: "denied", reason: "Denied by bob: Too much." });
  });

  it("is judged by the policy of the moment before the start", async () => {
    const { answer, ask, rules, refund } = await asked(["ann"]);
    await answer("ann");
    rules.verdict = needing([["ann"], ["bob"]]);
    expect((await ask()).request.filledBy).toEqual(["ann", null]);
    await answer("bob");
    rules.verdict = needing([["cat"], ["bob"]]);
    expect(await ask()).toMatchObject({ status: "denied", retryable: true });
    expect((await ask()).request.filledBy).toEqual([null, "bob"]);
    rules.verdict = needing(["bob"]);
    expect([(await ask()).status, timesRun(refund)]).toEqual(["succeeded", 1]);
  });

  it.each([[[[]]], [[["ann"], "bob"]], [[{ group: "" }]], [[{ group: "a", user: "b" }]]])(
    "%j is malformed, and denies",
    async (approvers) => {
      expect((await (await asked(approvers)).ask()).reason).toContain("`approvers`");
    },
  );
});

describe("a group", () => {
  it("does not count if it was added after signing, or is the signer's own word", async () => {
    const { run, signAs, answer } = await asked([{ group: "finance" }]);
    await expect(submitApproval(run, { ...(await signAs("eve")), ...FINANCE })).rejects.toEqual(
      coded("approval-rejected", "signature"),
    );
    const ownKey = { issuer: undefined, privateKey: KEYS["on-call"].privateKey, ...FINANCE };
    await expect(answer("on-call", ownKey)).rejects.toEqual(coded("approval-rejected", "group finance"));
  });

  it("that a submitter's authenticator made up is thrown out before the start", async () => {
    const { worker, signAs, ask, refund, verify } = await asked([{ group: "finance" }]);
    const gullible = { verify: async (decision) => ({ ...(await authenticator.verify(decision)), ...FINANCE }) };
    await submitApproval(worker({ authenticator: gullible }).run, await signAs("eve"));
    expect((await verify()).reason).toContain("nobody vouches");
    expect((await ask()).reason).toContain("eve is not in the group finance");
    expect([(await ask()).status, timesRun(refund)]).toEqual(["awaiting-approval", 0]);
    expect(await verify()).toMatchObject({ valid: true, approvals: { voided: 1 } });
  });
});

it("an issuer cannot vouch for someone who has a key", async () => {
  await expect((await asked(["on-call"])).answer("on-call")).rejects.toEqual(coded("approval-rejected", "own"));
});

it("a host decides in one call, on the digest that its user saw", async () => {
  const { run } = await asked(["ann"]);
  const decide = (actionDigest) =>
    decideApproval(run, "c1", { actionDigest, decision: "approve", actor: "ann", ...AS_SHOP });
  await expect(decide("0".repeat(64))).rejects.toEqual(coded("approval-rejected", "another action"));
  const { actionDigest } = await inspectCall(run, "c1");
  expect([(await decide(actionDigest)).status, (await decide(actionDigest)).status]).toEqual(["approved", "approved"]);
});
