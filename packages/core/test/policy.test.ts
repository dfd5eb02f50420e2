import { describe, expect, it, vi } from "vitest";
import { allowAll, authorizePolicyDecision, contractVersion, inspect, policy } from "../src/index.ts";
import { ruling } from "./support/approvers.ts";
import { forever } from "./support/journal-tap.ts";
import { heldTool, ORDER, OTHER_ORDER, readTool, throwing, timesRun, writeTool } from "./support/tools.ts";
import { SECOND } from "./support/virtual-clock.ts";
import { coded, createWorld } from "./support/world.ts";

const denied = (words, retryable) => ({ status: "denied", reason: expect.stringContaining(words), retryable });
const altered = (change) => ({ evaluate: (request) => change(allowAll.evaluate(request)) });

describe("policy fails closed", () => {
  it("denies writes, and allows reads, when there is none", async () => {
    const { call } = createWorld({ policy: undefined }).worker();
    for (const effect of ["IDEMPOTENT_WRITE", "NON_IDEMPOTENT_WRITE"]) {
      expect(await call(writeTool({ effect }), ORDER)).toMatchObject(denied("no policy", false));
    }
    expect((await call(readTool(), ORDER)).status).toBe("succeeded");
  });

  it.each([undefined, null, true, 1, "ALLOW", "allowed", {}, ["allow"], { decision: true }].map((answer) => [answer]))(
    "denies when a rule answers %j",
    async (answer) => {
      const refund = writeTool();
      const { call } = createWorld({ policy: ruling(answer) }).worker();
      expect(await call(refund, ORDER)).toMatchObject(denied("malformed", false));
      expect(timesRun(refund)).toBe(0);
    },
  );

  it.each(["policyEvaluationId", "runId", "toolCallId", "actionDigest"])(
    "denies an answer to another %s",
    async (field) => {
      const stray = altered((decision) => ({ ...decision, evaluation: { ...decision.evaluation, [field]: "other" } }));
      expect(await createWorld({ policy: stray }).worker().call(writeTool(), ORDER)).toMatchObject(
        denied(field, false),
      );
    },
  );

  it("denies a verdict with a misspelt field, which would let anyone approve", async () => {
    const { call } = createWorld({ policy: ruling({ decision: "require-approval", approver: ["on-call"] }) }).worker();
    expect(await call(writeTool(), ORDER)).toMatchObject(denied("`approver`", false));
  });

  it("is not fooled by a port that edits the question to fit its answer", async () => {
    const policy = altered((decision) => {
      decision.evaluation.runId = "other";
      return decision;
    });
    expect(await createWorld({ policy }).worker().call(writeTool(), ORDER)).toMatchObject(denied("runId", false));
  });

  it.each([
    ["throws", () => throwing(new Error("HTTP 500")), "HTTP 500"],
    ["rejects", () => () => Promise.reject(new Error("HTTP 500")), "HTTP 500"],
    ["hangs", () => forever, "5000 ms"],
    ["allows too late", (clock) => () => clock.sleep(6 * SECOND).then(() => "allow"), "5000 ms"],
  ])("denies when it %s, and the same call may be asked again", async (_, makeRule, cause) => {
    const { clock, worker } = createWorld();
    const refund = writeTool();
    expect(await worker({ policy: ruling(makeRule(clock)) }).call(refund, ORDER, "c1")).toMatchObject(
      denied(cause, true),
    );
    await clock.advance(10 * SECOND);
    expect(timesRun(refund)).toBe(0);
    expect((await worker().call(refund, ORDER, "c1")).status).toBe("succeeded");
  });

  it("makes a denial final for its call id, reads included", async () => {
    const { worker } = createWorld();
    const strict = worker({ policy: ruling({ decision: "deny", reason: "Over the limit." }) });
    expect(await strict.call(readTool(), ORDER, "c1")).toMatchObject(denied("Over the limit.", false));
    expect(await worker().call(readTool(), ORDER, "c1")).toMatchObject(denied("Over the limit.", false));
  });
});

describe("policy is asked", () => {
  it("about the whole action, and its answer is recorded", async () => {
    const rule = vi.fn(() => "allow");
    const world = createWorld({ policy: ruling(rule) });
    const { call, run } = world.worker().inRun("run-1", { tenant: "acme", principal: "agent" });
    await call(writeTool({ version: "3" }), ORDER, "c1", { facts: { tier: "gold" } });
    const [{ actionDigest }] = (await inspect(run)).receipts;
    expect(rule).toHaveBeenCalledExactlyOnceWith({
      evaluation: { policyEvaluationId: expect.any(String), runId: "run-1", toolCallId: "c1", actionDigest },
      tool: "refund",
      toolVersion: "3",
      effect: "NON_IDEMPOTENT_WRITE",
      args: ORDER,
      tenant: "acme",
      principal: "agent",
      facts: { tier: "gold" },
    });
    expect(await world.nodes("run/acme/run-1")).toContainEqual(
      expect.objectContaining({ decision: "allow", policy: "shop.refunds", policyVersion: "1.0.0" }),
    );
  });

  it.each([
    ["another worker's write", {}, "run-1", OTHER_ORDER],
    ["the gate", { concurrency: { resource: () => "ledger", mode: "exclusive" } }, "run-2", OTHER_ORDER],
  ])("again after a wait for %s, with the seal durable meanwhile", async (_, definition, runId, args) => {
    const { clock, worker, nodes } = createWorld();
    const held = heldTool(definition);
    void worker().inRun(runId).begin(held.tool, args, "c1");
    await clock.advance();

    let answer = "allow";
    const refund = writeTool(definition);
    const waiting = worker({ policy: ruling(() => answer) }).begin(refund, ORDER, "c2");
    await clock.advance(SECOND);
    expect(await nodes()).toContainEqual(expect.objectContaining({ kind: "DECISION_SEAL", call: "c2" }));
    answer = "deny";
    held.end();
    expect((await clock.finish(waiting)).status).toBe("denied");
    expect(timesRun(refund)).toBe(0);
  });
});

describe("authorizePolicyDecision", () => {
  const evaluation = { policyEvaluationId: "e1", runId: "r1", toolCallId: "c1", actionDigest: "d".repeat(64) };
  const sound = {
    evaluation,
    policyId: "shop.refunds",
    policyVersion: contractVersion("1.0.0"),
    decidedAt: "2030-01-01T00:00:00Z",
    decision: "allow",
  };

  it.each([
    ["allow", "allowed"],
    ["require-approval", "approval-required"],
    ["deny", "denied"],
  ])("takes %s as %s", (decision, status) => {
    expect(authorizePolicyDecision(evaluation, { ...sound, decision }).status).toBe(status);
  });

  it.each([
    ["evaluation", undefined],
    ["policyId", ""],
    ["policyVersion", "1"],
    ["decidedAt", "yesterday"],
    ["reason", 7],
    ["approvers", []],
    ["approvers", "finance-lead"],
    ["expiresInMs", 0],
    ["expiresInMs", Number.NaN],
    ["expiresInMs", Number.POSITIVE_INFINITY],
  ])("denies when %s is %o", (field, value) => {
    expect(authorizePolicyDecision(evaluation, { ...sound, [field]: value })).toEqual({
      status: "denied",
      reason: expect.stringMatching(new RegExp(field, "i")),
    });
  });

  it("denies no decision, and an empty binding that matches an empty question", () => {
    expect(authorizePolicyDecision(evaluation, undefined).status).toBe("denied");
    expect(authorizePolicyDecision({}, { ...sound, evaluation: {} }).status).toBe("denied");
  });
});

it("refuses a policy without a name, a version or a rule", () => {
  expect(() => policy("", "1.0.0", () => "allow")).toThrow(coded("invalid-config"));
  expect(() => policy("shop", "v1", () => "allow")).toThrow(coded("invalid-config", "1.0.0"));
  expect(() => policy("shop", "1.0.0")).toThrow(coded("invalid-config"));
});

it("a date among the facts is refused, since policy would get text", async () => {
  const { call } = createWorld().worker();
  await expect(call(writeTool(), ORDER, "c1", { facts: { frozenUntil: new Date(0) } })).rejects.toEqual(
    coded("invalid-arguments", "facts.frozenUntil is a Date"),
  );
});

it("a policy whose id no decision may carry is refused at once", () => {
  expect(() => policy("p".repeat(257), "1.0.0", () => "allow")).toThrow(coded("invalid-config", "256"));
});
