export const evaluation = { policyEvaluationId: "e1", runId: "run", toolCallId: "call", actionDigest: "d".repeat(64) };

export const refundRequest = (changes = {}) => ({
  evaluation,
  tool: "refund",
  toolVersion: "1.0.0",
  effect: "NON_IDEMPOTENT_WRITE",
  args: { cents: 500 },
  tenant: "acme",
  principal: "support-agent",
  facts: {},
  ...changes,
});
