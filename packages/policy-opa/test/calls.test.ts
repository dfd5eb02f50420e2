import { callTool, createRuntime, defineTool, memoryStore, openTrajectory } from "@onceward/core";
import { available, type Service, startOpa, startProxy } from "@onceward-dev/services";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { opaPolicy } from "../src/index.ts";

const RULES = `package calls
allow := true
text := "true"
clash := true if input.tool
clash := false if input.tenant
slow if {
  some a in numbers.range(1, 100000)
  some b in numbers.range(1, 100000)
  a + b < 0
}
echo := {"decision": "allow", "evaluation": object.union(input.evaluation, input.facts)}
ask := {"decision": "require-approval", "approvers": ["finance-lead"]}
`;

describe.skipIf(!(await available("opa-service")))("a call that OPA decides", () => {
  let opa: Service;
  beforeAll(async () => {
    opa = await startOpa({ policies: { calls: RULES } });
  });
  afterAll(() => opa?.stop());

  function agent(rule, options = {}) {
    const execute = vi.fn(() => "refunded");
    const refund = defineTool({ name: "refund", effect: "NON_IDEMPOTENT_WRITE", execute });
    const policy = opaPolicy({ url: opa.url, path: `calls/${rule}`, timeoutMs: 60_000, ...options });
    const run = openTrajectory(
      createRuntime({ store: memoryStore(), policy, limits: { portTimeoutMs: 90_000 } }),
      "ticket",
    );
    return { execute, call: (facts) => callTool(run, refund, { cents: 500 }, { toolCallId: "call", facts }) };
  }

  test.for([
    ["{}", "missing", "is undefined", false],
    ['{"result":"true"}', "text", "is malformed", false],
    ["HTTP 500", "clash", "HTTP 500", true],
    ["too late", "slow", "timed out after 100 ms", true, { timeoutMs: 100 }],
  ])("is denied, with the cause, when OPA answers %s", async ([_answer, rule, cause, retryable, options]) => {
    const { call, execute } = agent(rule, options);
    expect(await call()).toMatchObject({ status: "denied", reason: expect.stringContaining(cause), retryable });
    expect(execute).not.toHaveBeenCalled();
  });

  test("runs when it is asked again after an outage", async () => {
    const proxy = await startProxy(opa);
    onTestFinished(() => proxy.stop());
    const { call, execute } = agent("allow", { url: proxy.url });
    proxy.refuse();
    expect(await call()).toMatchObject({ status: "denied", retryable: true });
    proxy.accept();
    expect(await call()).toMatchObject({ status: "succeeded" });
    expect(execute).toHaveBeenCalledOnce();
  });

  test.for(["policyEvaluationId", "runId", "toolCallId", "actionDigest"])(
    "is denied when the rule echoes another %s",
    async (field) => {
      const { call, execute } = agent("echo");
      expect(await call({ [field]: "other" })).toMatchObject({
        status: "denied",
        reason: expect.stringContaining(field),
      });
      expect(execute).not.toHaveBeenCalled();
      expect(await agent("echo").call()).toMatchObject({ status: "succeeded" });
    },
  );

  test("waits for the approvers that the rule names", async () => {
    const { call, execute } = agent("ask");
    expect(await call()).toMatchObject({ status: "awaiting-approval", request: { approvers: ["finance-lead"] } });
    expect(execute).not.toHaveBeenCalled();
  });
});
