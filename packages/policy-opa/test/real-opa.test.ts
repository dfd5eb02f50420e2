import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { callTool, createRuntime, defineTool, memoryStore, openTrajectory } from "@onceward/core";
import { available, program, type Service, spawnOpa, startOpa } from "@onceward-dev/services";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { opaPolicy } from "../src/index.ts";
import { evaluation, refundRequest } from "./refund-request.ts";

const EXAMPLE = fileURLToPath(new URL("../example", import.meta.url));

const PROBE = `package probe
answer := input.facts.answer
mirror := {"decision": "allow", "reason": json.marshal(input)}
huge := {"decision": "allow", "reason": concat("", [sprintf("%1000d", [n]) | some n in numbers.range(1, 1100)])}
lookup := http.send({"method": "GET", "url": input.facts.fraudService}).body
default unless_flagged := false
unless_flagged if not lookup.flagged
default if_clean := false
if_clean if lookup.clean
clash := true if input.tool
clash := false if input.tenant
`;

describe.skipIf(!(await available("opa-service")))("against OPA", () => {
  let opa: Service;
  beforeAll(async () => {
    opa = await startOpa({
      policies: { refunds: await readFile(join(EXAMPLE, "refunds.rego"), "utf8"), probe: PROBE },
    });
  });
  afterAll(() => opa?.stop());

  const ask = (path, changes = {}, options = {}) =>
    opaPolicy({ url: opa.url, path, timeoutMs: 60_000, ...options }).evaluate(refundRequest(changes));
  const answering = (answer) => ask("probe/answer", { facts: { answer } });
  const denial = (cause) => ({ decision: "deny", reason: expect.stringContaining(cause), evaluation });

  test("the example allows, asks for approval and denies", async () => {
    const refund = (cents) => ask("shop/refunds/decision", { args: { cents } });
    expect(await refund(500)).toMatchObject({ decision: "allow", evaluation, policyId: "opa:shop/refunds/decision" });
    expect(await refund(50_000)).toMatchObject({
      decision: "require-approval",
      approvers: ["finance-lead"],
      expiresInMs: 3_600_000,
    });
    expect(await refund(null)).toMatchObject(denial("No rule allows"));
  });

  test.for(["unless_flagged", "if_clean"])("a lookup that fails inside %s denies until it works", async (rule) => {
    let isUp = false;
    const fraud = createServer((request, response) =>
      isUp ? response.setHeader("content-type", "application/json").end('{"clean":true}') : request.destroy(),
    ).listen(0, "127.0.0.1");
    onTestFinished(() => void fraud.close());
    await once(fraud, "listening");
    const facts = { fraudService: `http://127.0.0.1:${fraud.address().port}/?key=s3cret` };
    const policy = opaPolicy({ url: opa.url, path: `probe/${rule}`, timeoutMs: 60_000 });
    const run = openTrajectory(createRuntime({ store: memoryStore(), policy, limits: { portTimeoutMs: 60_000 } }), "r");
    const pay = defineTool({ name: "pay", effect: "NON_IDEMPOTENT_WRITE", execute: () => "paid" });
    const call = () => callTool(run, pay, {}, { toolCallId: "c", facts });

    const denied = await call();
    expect(denied).toMatchObject({
      status: "denied",
      retryable: true,
      reason: expect.stringContaining("http.send failed"),
    });
    expect(denied.reason).not.toContain("s3cret");
    expect(await ask(`probe/${rule}`, { facts }, { strictBuiltinErrors: false })).toMatchObject({
      decision: rule === "unless_flagged" ? "allow" : "deny",
    });
    isUp = true;
    expect(await call()).toMatchObject({ status: "succeeded" });
  });

  test("a boolean allows or denies", async () => {
    expect(await answering(true)).toMatchObject({ decision: "allow", evaluation });
    expect(await answering(false)).toMatchObject(denial("is false"));
  });

  test("the rule sees the whole request, and only the arguments that the hook lets through", async () => {
    const changes = { args: { cents: 5, card: '4242 "\u{1f4b3}"' }, facts: { tier: "gold" } };
    expect(JSON.parse((await ask("probe/mirror", changes)).reason)).toEqual(refundRequest(changes));
    const withheld = await ask("probe/mirror", changes, { args: ({ args }) => ({ cents: args.cents }) });
    expect(JSON.parse(withheld.reason).args).toEqual({ cents: 5 });
  });

  test("slashes around the address and the path change nothing", async () => {
    expect(await ask("/shop/refunds/decision/", {}, { url: `${opa.url}/` })).toMatchObject({ decision: "allow" });
  });

  test("a mistyped path denies as undefined", async () => {
    expect(await ask("shop/refund/decision")).toMatchObject(denial("shop/refund/decision is undefined"));
  });

  test.each([
    ["true", "must be a boolean"],
    ["allow", "must be a boolean"],
    [null, "must be a boolean"],
    [[true], "must be a boolean"],
    [{ allow: true }, "decision must be"],
    [{ decision: "ALLOW" }, "decision must be"],
    [{ decision: "allow", reason: 7 }, "reason must be"],
    [{ decision: "allow", evaluation: null }, "evaluation must be"],
    [{ decision: "allow", policyId: "another" }, '"policyId" is not a field'],
    [{ decision: "allow", constructor: 1 }, '"constructor" is not a field'],
    [{ decision: "require-approval", approver: ["finance-lead"] }, '"approver" is not a field'],
    [{ decision: "require-approval", approvers: "finance-lead" }, "approvers must be"],
    [{ decision: "require-approval", expiresInMs: "60" }, "expiresInMs must be"],
  ])("the result %j denies as malformed", async (result, cause) => {
    expect(await answering(result)).toMatchObject(denial(cause));
  });

  test("an oversized answer denies", async () => {
    expect(await ask("probe/huge")).toMatchObject(denial("too large"));
  });

  test("rules that clash are an outage that quotes OPA", async () => {
    await expect(ask("probe/clash")).rejects.toThrow(/HTTP 500.*eval_conflict_error/);
  });
});

describe.skipIf(!(await available("opa")))("with the opa program", () => {
  test("the example passes its own cases and the strict check", async () => {
    const opa = async (...args) => promisify(execFile)(await program("opa"), [...args, EXAMPLE]);
    await opa("check", "--strict");
    expect((await opa("test")).stdout).toMatch(/PASS: (\d+)\/\1/);
  });

  test("a server that wants a token gives its decision id and bundle revision to the right one", async () => {
    const bundle = await mkdtemp(join(tmpdir(), "onceward-bundle-"));
    onTestFinished(() => rm(bundle, { recursive: true }));
    await writeFile(join(bundle, ".manifest"), JSON.stringify({ revision: "r42" }));
    await writeFile(join(bundle, "shop.rego"), "package shop\nallow := true");
    await writeFile(
      join(bundle, "authz.rego"),
      'package system.authz\ndefault allow := false\nallow if input.identity == "right-token"',
    );
    const flags = ["--authentication=token", "--authorization=basic", "--set=decision_logs.console=true"];
    const opa = await spawnOpa({ args: [...flags, "--bundle", bundle] });
    onTestFinished(() => opa.stop());
    const policyWith = (token) => opaPolicy({ url: opa.url, path: "shop/allow", token, timeoutMs: 60_000 });
    const ask = (token) => policyWith(token).evaluate(refundRequest());

    // As read from a file.
    expect(await ask("right-token\r\n")).toMatchObject({
      decision: "allow",
      decisionId: expect.stringMatching(/^[\da-f-]{36}$/),
      revision: "r42",
    });
    await expect(ask("wrong-token")).rejects.toThrow(/HTTP 401.*Check `token`/);

    const store = memoryStore();
    const runtime = createRuntime({ store, policy: policyWith("right-token"), limits: { portTimeoutMs: 90_000 } });
    const refund = defineTool({ name: "refund", effect: "NON_IDEMPOTENT_WRITE", execute: () => "refunded" });
    await callTool(openTrajectory(runtime, "ticket", { tenant: "acme" }), refund, {});
    let journal = "";
    for await (const { record } of store.journal.read("run/acme/ticket", 0)) journal += record;
    expect(journal).toMatch(/"decisionId":"[\da-f-]{36}"/);
    expect(journal).toContain('"revision":"r42"');
  });
});
