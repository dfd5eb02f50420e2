import { readFileSync } from "node:fs";
import { callTool, createRuntime, defineTool, memoryStore, openTrajectory } from "@onceward/core";
import { available, startOpa } from "@onceward-dev/services";
import { expect, onTestFinished, test } from "vitest";
import { opaPolicy } from "../src/index.ts";

test.skipIf(!(await available("opa-service")))("the example's budget holds, and past it asks its quorum", async () => {
  const opa = await startOpa({
    policies: { credits: readFileSync(new URL("../example/credits.rego", import.meta.url), "utf8") },
  });
  onTestFinished(() => opa.stop());
  const policy = opaPolicy({ url: opa.url, path: "shop/credits/decision", timeoutMs: 60_000 });
  const runtime = createRuntime({ store: memoryStore(), policy, limits: { portTimeoutMs: 90_000 } });
  const credit = defineTool({ name: "credit", effect: "NON_IDEMPOTENT_WRITE", execute() {} });
  const give = (runId, cents) => callTool(openTrajectory(runtime, runId), credit, { customer: "c-17", cents });

  const outcomes = await Promise.all(["a", "b", "c"].map((runId) => give(runId, 2_000)));
  expect(outcomes.map(({ status }) => status).sort()).toEqual(["awaiting-approval", "succeeded", "succeeded"]);
  expect(outcomes.find(({ request }) => request).request).toMatchObject({
    overBudget: ["credits/c-17"],
    quorum: [[{ group: "finance" }], [{ group: "finance" }]],
    editable: ["cents"],
  });
  expect(await give("d", -5)).toMatchObject({ status: "denied", reason: expect.stringContaining("budgets[0].amount") });
});
