import { createHash, generateKeyPairSync } from "node:crypto";
import { exportRun } from "../../src/audit.ts";
import {
  callTool,
  createRuntime,
  defineTool,
  ed25519Authenticator,
  memoryStore,
  openTrajectory,
  policy,
  signApproval,
  submitApproval,
} from "../../src/index.ts";

export const lead = generateKeyPairSync("ed25519");
export const authenticator = ed25519Authenticator({ "finance-lead": lead.publicKey });
export const sha256 = (text) => createHash("sha256").update(text).digest("hex");

export const refund = defineTool({ name: "refund", effect: "NON_IDEMPOTENT_WRITE", execute: (args) => args });
const rule = policy("refunds", "1.0.0", ({ args }) =>
  args.cents > 100 ? { decision: "require-approval", approvers: ["finance-lead"], reason: "Over the limit" } : "allow",
);

export function openRun(options = {}, runId = "ticket/42") {
  const runtime = createRuntime({ store: memoryStore(), policy: rule, authenticator, ...options });
  return openTrajectory(runtime, runId, { tenant: "acme", principal: "agent" });
}

export async function approve(run, args, privateKey = lead.privateKey) {
  const { request } = await callTool(run, refund, args, { toolCallId: "big" });
  await submitApproval(run, signApproval(request, { decision: "approve", actor: "finance-lead", privateKey }));
}

/** A small refund, its duplicate, and an approved one. */
export async function approvedRun(run = openRun()) {
  await callTool(run, refund, { cents: 5, note: "é\u2028🙂" }, { toolCallId: "small" });
  await callTool(run, refund, { cents: 5, note: "é\u2028🙂" }, { toolCallId: "again" });
  await approve(run, { cents: 900 });
  await callTool(run, refund, { cents: 900 }, { toolCallId: "big" });
  return run;
}

export async function collect(iterable) {
  const all = [];
  for await (const each of iterable) all.push(each);
  return all;
}

export const exportedLines = (run, options) => collect(exportRun(run, options));
export const indexOfNode = (lines, kind, call = "big") =>
  lines.findIndex((line) => JSON.parse(line).kind === kind && JSON.parse(line).call === call);

/** Mends every hash after an edit, as someone who can write the journal could. */
export function rechained(lines) {
  let prev = null;
  return lines.map((line, index) => {
    const node = JSON.parse(line);
    if (!node.kind) return line;
    const next = lines[index + 1];
    if (next?.startsWith('{"salt"')) node.payload = sha256(next.trim());
    const text = JSON.stringify({ ...node, prev });
    prev = sha256(text);
    return `${text}\n`;
  });
}
