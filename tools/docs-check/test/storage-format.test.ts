// Reads what core writes by docs/storage-format.md alone.
import { createDecipheriv, createHash, generateKeyPairSync, randomBytes, randomUUID, verify } from "node:crypto";
import * as core from "@onceward/core";
import jcs from "canonicalize";
import { expect, test } from "vitest";
import { importSample } from "./import-sample.ts";

const { verifyChain } = await importSample("docs/storage-format.md", "function verifyChain");
const sha256 = (text) => createHash("sha256").update(text).digest("hex");
const { publicKey, privateKey } = generateKeyPairSync("ed25519");
const [tenant, runId, principal] = ["a/b", "100%\u0085é", "agent"];
const RUN = "run/a%2Fb/100%25%C2%85é";
const args = { orderId: 7, note: "two\nlines\u2028", cents: 500 };
const result = "é".repeat(150_000);

async function approvedRefund(store = core.memoryStore()) {
  const clock = { aheadMs: 0 };
  const runtime = core.createRuntime({
    store,
    policy: core.policy("ask", "1.0.0", () => "require-approval"),
    authenticator: core.ed25519Authenticator({ "finance-lead": publicKey }),
    environment: {
      now: () => Date.now() + clock.aheadMs,
      randomUUID,
      setTimer(callback, ms) {
        const timer = setTimeout(callback, ms);
        return () => clearTimeout(timer);
      },
    },
  });
  const trajectory = core.openTrajectory(runtime, runId, { tenant, principal });
  const tool = { name: "refund", effect: "NON_IDEMPOTENT_WRITE", key: ({ orderId }) => orderId, execute: () => result };
  const { request } = await core.callTool(trajectory, core.defineTool(tool), args);
  const decision = core.signApproval(request, { decision: "approve", actor: "finance-lead", privateKey });
  await core.submitApproval(trajectory, decision);
  const { head } = await core.resume(trajectory, { tools: [core.defineTool(tool)] });
  return { store, runtime, trajectory, head, clock };
}

async function recordsOf({ journal }, stream) {
  const records = [];
  for await (const entry of journal.read(stream, 0)) records.push(entry);
  return records;
}

const linesOf = (records) =>
  records.flatMap(({ record }) => record.split("\n").slice(1)).map((line) => JSON.parse(line));

test("the page's verifier finds core's head, and refuses a changed node, a changed payload and a gap", async () => {
  const { store, head } = await approvedRefund();
  const records = await recordsOf(store, RUN);
  const changed = (from, to) => records.map((entry) => ({ ...entry, record: entry.record.replace(from, to) }));
  expect(verifyChain(RUN, records)).toBe(head);
  expect(() => verifyChain(RUN, changed("finance-lead", "on-call"))).toThrow("a link is broken");
  expect(() => verifyChain(RUN, changed('"cents":500', '"cents":5'))).toThrow("a payload was changed");
  expect(() => verifyChain(RUN, records.toSpliced(1, 1))).toThrow("a record is missing");
});

test("the seal, digest, key hash, signature and large payload are as the page says", async () => {
  const { store } = await approvedRefund();
  const lines = linesOf(await recordsOf(store, RUN));
  const node = (kind) => lines.find((line) => line.kind === kind);
  const { tool, version, effect, seal, digest, key } = node("DECISION_SEAL");
  const input = lines.find((line) => line.args);
  const order = Object.keys(input.args);
  const header = ["onceward.action/1", tool, version, effect, tenant, principal, seal, order, input.salt];
  expect(seal).toBe(sha256(jcs({ tool, args })));
  expect(digest).toBe(sha256(`${jcs(header)}\n${jcs(input.args)}`));
  expect(key).toBe(sha256(jcs([tenant, tool, "7"])));

  const { call, decision, actor, expiresAt, proof } = node("APPROVAL");
  const signed = jcs(["onceward.approval/1", tenant, runId, call, digest, decision, actor, expiresAt]);
  expect(verify(null, Buffer.from(signed), publicKey, Buffer.from(proof, "base64url"))).toBe(true);

  const { payload, chunks } = node("OBSERVATION");
  const parts = await recordsOf(store, `${RUN.replace("run", "payload")}/${payload}`);
  expect(parts).toHaveLength(chunks);
  expect(sha256(parts.map(({ record }) => record).join(""))).toBe(payload);
});

test("an issuer's edit, a budget and an undo are as the page says", async () => {
  const store = core.memoryStore();
  const budgets = [{ name: "refunds", amount: 400, limit: 1_000, windowMs: 3_600_000 }];
  const verdict = { decision: "require-approval", approvers: [{ group: "finance" }], editable: ["cents"], budgets };
  const runtime = core.createRuntime({
    store,
    policy: core.policy("ask", "1.0.0", ({ tool }) => (tool === "refund" ? verdict : "allow")),
    authenticator: core.ed25519Authenticator({}, { issuers: { shop: publicKey } }),
  });
  const trajectory = core.openTrajectory(runtime, runId, { tenant, principal });
  const execute = () => "done";
  const tools = [core.defineTool({ name: "refund", effect: "NON_IDEMPOTENT_WRITE", execute, undo: { execute } })];
  const { request } = await core.callTool(trajectory, tools[0], args);
  const signer = { actor: "ann", issuer: "shop", groups: ["finance"], privateKey };
  const edited = { ...args, cents: 400 };
  await core.submitApproval(trajectory, core.signApproval(request, { decision: "approve", ...signer, args: edited }));
  await core.resume(trajectory, { tools });
  await core.undoRun(trajectory, { id: "mistake", actor: "ann", tools });

  const lines = linesOf(await recordsOf(store, RUN));
  const node = (kind) => lines.find((line) => line.kind === kind);
  const { call, tool, version, effect, seal } = node("DECISION_SEAL");
  const [before, after] = lines.filter((line) => line.args);
  const header = ["onceward.action/1", tool, version, effect, tenant, principal, seal, after.order, after.salt];
  expect(after.salt).toBe(sha256(`${before.salt}\n${jcs(edited)}`));
  expect(node("EDIT").digest).toBe(sha256(`${jcs(header)}\n${jcs(edited)}`));

  const { digest, decision, actor, expiresAt, issuer, groups, editedFrom, proof } = node("SIGNATURE");
  const fields = [tenant, runId, call, digest, decision, actor, expiresAt, issuer, groups, editedFrom, null];
  const signed = jcs(["onceward.approval/2", ...fields]);
  expect(verify(null, Buffer.from(signed), publicKey, Buffer.from(proof, "base64url"))).toBe(true);

  const budgetStream = `budget/a%2Fb/${sha256(jcs(["onceward.budget/1", tenant, "refunds"]))}`;
  const reservations = await recordsOf(store, budgetStream);
  expect(linesOf(reservations)).toMatchObject([{ kind: "OPENED" }, { kind: "RESERVATION", amount: 400, from: 0 }]);
  expect(() => verifyChain(budgetStream, reservations)).not.toThrow();
  expect(node("UNDO")).toMatchObject({ of: call, call: `undo-${sha256(jcs(["mistake", call])).slice(0, 20)}` });
});

test("a pruned run and its key stream verify", async () => {
  const { store, runtime, trajectory, head, clock } = await approvedRefund();
  clock.aheadMs = 7_200_000;
  await core.pruneRuns(runtime, { olderThanMs: 3_600_000 });
  const records = await recordsOf(store, RUN);
  expect(linesOf(records)).toMatchObject([{ kind: "PRUNED" }, { kind: "CLOSED", prev: head }]);
  expect(verifyChain(RUN, records)).toBe((await core.inspect(trajectory)).head);

  const keyStream = `key/a%2Fb/${sha256(jcs([tenant, "refund", "7"]))}`;
  const claims = await recordsOf(store, keyStream);
  expect(linesOf(claims).map(({ kind }) => kind)).toEqual(["OPENED", "KEY_CLAIM", "KEY_OUTCOME"]);
  expect(() => verifyChain(keyStream, claims)).not.toThrow();
});

test("encrypted records open as the page says", async () => {
  const [store, key] = [core.memoryStore(), randomBytes(32)];
  const { head } = await approvedRefund(core.encryptedStore(store, [{ id: "k1", key }]));
  const opened = (await recordsOf(store, RUN)).map(({ position, record }) => {
    const [tag, keyId, text] = record.split(":");
    const body = Buffer.from(text, "base64");
    const cipher = createDecipheriv("aes-256-gcm", key, body.subarray(0, 12));
    cipher.setAAD(Buffer.from(jcs([tag, keyId, RUN, position]))).setAuthTag(body.subarray(-16));
    return { position, record: Buffer.concat([cipher.update(body.subarray(12, -16)), cipher.final()]).toString() };
  });
  expect(verifyChain(RUN, opened)).toBe(head);
});
