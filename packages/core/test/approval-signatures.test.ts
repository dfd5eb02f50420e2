import { generateKeyPairSync, verify } from "node:crypto";
import { describe, expect, it } from "vitest";
import { ed25519Authenticator, signApproval } from "../src/index.ts";
import { authenticator, KEYS, ruling, sign } from "./support/approvers.ts";
import { ORDER, writeTool } from "./support/tools.ts";
import { coded, createWorld } from "./support/world.ts";

const { call } = createWorld({ policy: ruling("require-approval") }).worker();
const { request } = await call(writeTool(), ORDER, "c1");
const { publicKey, privateKey } = KEYS["finance-lead"];

describe("signApproval", () => {
  it.each([
    { args: { ...ORDER, cents: 5 } },
    { argumentOrder: ["cents", "orderId"] },
    { tool: "look_up" },
    { toolVersion: "2" },
    { effect: "READ_ONLY" },
    { tenant: "acme" },
    { principal: "admin" },
    { seal: "0".repeat(64) },
    { salt: "other" },
  ])("refuses a request that was changed to show %j", (change) => {
    expect(() => sign({ ...request, ...change })).toThrow(coded("approval-rejected", "does not match"));
  });

  it("signs a tagged list that any Ed25519 library can check", () => {
    const { actionDigest, expiresAt } = request;
    const fields = [
      "onceward.approval/1",
      "default",
      "run-1",
      "c1",
      actionDigest,
      "approve",
      "finance-lead",
      expiresAt,
    ];
    const signature = Buffer.from(sign(request).proof, "base64url");
    expect(verify(null, Buffer.from(JSON.stringify(fields)), publicKey, signature)).toBe(true);
  });

  it("refuses a missing request, an odd decision and a missing actor", () => {
    expect(() => sign(undefined)).toThrow(coded("invalid-request"));
    expect(() => sign(request, { decision: "yes" })).toThrow(coded("invalid-request", "decision"));
    expect(() => signApproval(request, { decision: "approve", privateKey })).toThrow(coded("invalid-request", "actor"));
  });
});

describe("ed25519Authenticator", () => {
  it.each([
    { tenant: "acme" },
    { runId: "run-2" },
    { toolCallId: "c2" },
    { actionDigest: "0".repeat(64) },
    { decision: "deny" },
    { actor: "same-key" },
    { expiresAt: 1 },
  ])("notices a decision that was changed to %j", (change) => {
    const sharing = ed25519Authenticator({ "finance-lead": publicKey, "same-key": publicKey });
    expect(sharing.verify(sign(request)).authenticated).toBe(true);
    expect(sharing.verify({ ...sign(request), ...change }).authenticated).toBe(false);
  });

  it.each(["stranger", "constructor", "__proto__"])("knows no actor named %s", (actor) => {
    expect(authenticator.verify(sign(request, { actor, privateKey }))).toEqual({
      authenticated: false,
      reason: expect.stringContaining("no public key"),
    });
  });
});

describe("keys", () => {
  it.each([
    ["as exported", (pem) => pem],
    ["with CRLF", (pem) => pem.replaceAll("\n", "\r\n")],
    ["with a byte-order mark", (pem) => `\uFEFF${pem}`],
    ["with no last newline", (pem) => pem.trimEnd()],
  ])("may be PEM text %s", (_, save) => {
    const decision = sign(request, { privateKey: save(privateKey.export({ type: "pkcs8", format: "pem" })) });
    const fromPem = ed25519Authenticator({ "finance-lead": save(publicKey.export({ type: "spki", format: "pem" })) });
    expect(fromPem.verify(decision)).toEqual({ authenticated: true });
  });

  it("must be given", () => {
    expect(() => signApproval(request)).toThrow(coded("invalid-config", "privateKey"));
    expect(() => ed25519Authenticator(undefined)).toThrow(coded("invalid-config"));
  });

  it("must be Ed25519, and the right half of the pair", () => {
    const curve = generateKeyPairSync("ec", { namedCurve: "P-256" });
    for (const key of [curve.privateKey, publicKey, "keys/finance-lead.key", undefined]) {
      expect(() => sign(request, { privateKey: key })).toThrow(coded("invalid-config", "Ed25519 private key"));
    }
    for (const key of [curve.publicKey, privateKey, "", undefined]) {
      expect(() => ed25519Authenticator({ "on-call": key })).toThrow(coded("invalid-config", "on-call"));
    }
  });
});
