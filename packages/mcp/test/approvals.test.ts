import { expect, it } from "vitest";
import { outcomeOf, textOf } from "./scene.ts";
import { approvers, issuers, operatorOf, shop, vouchedFor } from "./shop.ts";
import { saying, wired } from "./wire.ts";

const strict = (more) => ({ approvers, issuers, tools: { refund: { policy: "require-approval", ...more } } });
const FINANCE = [{ group: "finance" }];

it("needs one person from each list, and tells the model who is missing", async () => {
  const { start, decide, refunds } = shop(strict({ approvers: [["finance-lead"], FINANCE, FINANCE] }));
  const { refund } = await start();
  const asked = await refund("A");
  expect(textOf(asked)).toContain("from finance-lead, and from a member of finance, and from a member of finance.");
  expect(textOf(asked)).toContain("--as-issuer ISSUER --actor NAME --group finance");

  await decide(outcomeOf(asked), "approve", vouchedFor("ann", "finance"));
  await decide(outcomeOf(asked), "approve");
  await expect(decide(outcomeOf(asked), "approve", vouchedFor("eve", "sales"))).rejects.toThrow();
  expect(textOf(await refund("A"))).toContain("it needs approval from a member of finance.");
  await decide(outcomeOf(asked), "approve", vouchedFor("bob", "finance"));
  expect([textOf(await (await start()).refund("A")), refunds]).toEqual(["refund 1", ["A"]]);
});

it("believes only the issuers of its own configuration", async () => {
  const { start, decide } = shop({ writes: "require-approval" });
  const stranger = await start({ approvers });
  await decide(outcomeOf(await stranger.refund("A")), "approve", vouchedFor("ann"));
  expect(outcomeOf(await stranger.refund("A")).status).toBe("denied");
  const { refund } = await start({ issuers });
  await decide(outcomeOf(await refund("B")), "approve", vouchedFor("ann"));
  expect(textOf(await refund("B"))).toBe("refund 1");
});

/** Has 500 cents edited to 400, and then makes the call again. */
async function edited(answer, settings = {}, more = {}) {
  const got = [];
  const scene = wired(
    (request) => {
      if (request.method === "tools/call") got.push(request.params.arguments);
      return answer(request);
    },
    strict({ editable: ["cents"], ...settings }),
  );
  const args = { order: "A", cents: 500, note: "\ud83d" };
  const refund = (also = {}) => scene.call("refund", args, also);
  const request = outcomeOf((await refund()).result);
  await operatorOf(scene.store).decide(request, "approve", { args: { ...args, note: "\ufffd", cents: 400 } });
  return { ...scene, got, refund, reply: await refund(more) };
}

it("sends the server the edited arguments, leaves the others as they came, and tells the model", async () => {
  const { got, reply } = await edited(() => saying("paid", { structuredContent: { ok: true } }));
  expect(got).toEqual([{ order: "A", cents: 400, note: "\ud83d" }]);
  expect(textOf(reply.result)).toMatch(/^paid\nOnceward: an approver changed .*"cents":400/);
  expect([outcomeOf(reply.result).editedArgs.cents, reply.result.structuredContent]).toEqual([400, { ok: true }]);
});

it("does not pay a model that insists on its own amount, and tells it of the edit again", async () => {
  const { got, refund } = await edited(() => saying("paid"), { key: "order" });
  expect(textOf((await refund()).result)).toMatch(/^paid\n.*not repeated.*\n.*"cents":400/);
  expect(got).toHaveLength(1);
});

it("tells the model of an edit in a task's result", async () => {
  const task = { taskId: "t1", status: "completed" };
  const answers = { "tools/call": { result: { task } }, "tasks/get": { result: task }, "tasks/result": saying("paid") };
  const { reply, request, guard } = await edited(({ method }) => answers[method], {}, { task: {} });
  expect(reply.result).toEqual({ task });
  await guard.drain();
  expect(textOf((await request("tasks/result", { taskId: "t1" })).result)).toMatch(/^paid\n.*"cents":400/);
});
