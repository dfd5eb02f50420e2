import { describe, expect, it, vi } from "vitest";
import { z } from "zod";
import { requestApproval } from "../src/adapter.ts";
import { ed25519Authenticator, inspect, inspectCall, resume, submitApproval } from "../src/index.ts";
import { KEYS, ruling, sign } from "./support/approvers.ts";
import { forever } from "./support/journal-tap.ts";
import { rechain, replacing, withNode } from "./support/stored-records.ts";
import { ORDER, OTHER_ORDER, throwing, timesRun, writeTool } from "./support/tools.ts";
import { HOUR, MINUTE, SECOND } from "./support/virtual-clock.ts";
import { attemptOf, coded, createWorld } from "./support/world.ts";

const rejected = (words) => coded("approval-rejected", words);

/** A refund, "c1", that awaits approval. */
async function requested(verdict = {}) {
  const world = createWorld({ policy: ruling({ decision: "require-approval", ...verdict }) });
  const first = world.worker();
  const refund = writeTool();
  const { request } = await first.call(refund, ORDER, "c1");
  return { ...world, ...first, refund, request };
}

async function approved(verdict) {
  const scene = await requested(verdict);
  await submitApproval(scene.run, sign(scene.request));
  return scene;
}

describe("a call that needs approval", () => {
  it("waits with a request that is plain JSON, and runs once in another process when it is signed", async () => {
    const { clock, worker, run, refund, request } = await requested({ reason: "Large." });
    expect(request).toMatchObject({
      tool: "refund",
      args: ORDER,
      reason: "Large.",
      expiresAt: clock.now() + 24 * HOUR,
    });
    expect(JSON.parse(JSON.stringify(request))).toStrictEqual(request);
    expect((await inspect(run)).status).toBe("AWAITING_APPROVAL");
    expect((await inspectCall(worker().run, "c1")).request).toEqual(request);

    const receipt = await submitApproval(worker().run, JSON.parse(JSON.stringify(sign(request))));
    expect(receipt).toMatchObject({ status: "approved", approval: { decision: "approve", actor: "finance-lead" } });
    expect(timesRun(refund)).toBe(0);
    expect(await worker().call(refund, ORDER, "c1")).toMatchObject({ result: { refund: 1 }, replayed: false });
  });

  it("makes one request and writes nothing more, however often it is retried", async () => {
    const { clock, worker, refund, request, records } = await requested();
    const before = await records();
    await clock.advance(HOUR);
    expect((await worker().call(refund, ORDER, "c1")).request).toEqual(request);
    expect(await records()).toEqual(before);
    expect(timesRun(refund)).toBe(0);
  });

  it("follows policy to other approvers, and its expiry stays", async () => {
    const { clock, worker, refund, request } = await requested({ approvers: ["finance-lead"] });
    await clock.advance(HOUR);
    const { call, run } = worker({ policy: ruling({ decision: "require-approval", approvers: ["on-call"] }) });
    expect((await call(refund, ORDER, "c1")).request).toEqual({ ...request, approvers: ["on-call"] });
    await expect(submitApproval(run, sign(request))).rejects.toEqual(rejected("on-call"));
  });

  it("is the only one of three parallel calls to run when it alone is approved", async () => {
    const { clock, begin, run, refund } = await requested();
    const step = () => clock.finish(Promise.all([1, 2, 3].map((cents) => begin(refund, { cents }, `p${cents}`))));
    await submitApproval(run, sign((await step())[1].request));
    expect((await step()).map(({ status }) => status)).toEqual(["awaiting-approval", "succeeded", "awaiting-approval"]);
    expect(refund.execute.mock.calls.map(([args]) => args)).toEqual([{ cents: 2 }]);
  });

  it("does not hold back or repeat the email of its step, which is replayed after the approval", async () => {
    const { clock, worker } = createWorld({
      policy: ruling(({ tool }) => (tool === "email" ? "allow" : "require-approval")),
    });
    const tools = [writeTool(), writeTool({ name: "email" })];
    const step = ({ begin }) => clock.finish(Promise.all(tools.map((tool) => begin(tool, ORDER))));
    const [{ request }, sent] = await step(worker());
    expect(sent.status).toBe("succeeded");
    await submitApproval(worker().run, sign(request));
    await step(worker());
    expect(tools.map(timesRun)).toEqual([1, 1]);
  });

  it("shows policy, the approver and the tool the schema's first output", async () => {
    const judged = [];
    const { worker } = createWorld({ policy: ruling(({ args }) => judged.push(args) && "require-approval") });
    let parses = 0;
    const refund = writeTool({
      input: z.object({ cents: z.coerce.number(), parse: z.number().default(() => ++parses) }),
    });
    const { request } = await worker().call(refund, { cents: "3" }, "c1");
    await submitApproval(worker().run, sign(request));
    await worker().call(refund, { cents: "3" }, "c1");
    for (const args of [judged[0], judged.at(-1), request.args, refund.execute.mock.calls[0][0]])
      expect(args).toEqual({ cents: 3, parse: 1 });
  });

  it("has one effect when twenty workers resume it at once", async () => {
    const { clock, worker, refund } = await approved();
    const workers = Array.from({ length: 20 }, () => worker());
    const work = workers.map(({ run, begin }, index) =>
      index % 2 ? resume(run, { tools: [refund] }) : begin(refund, ORDER, "c1"),
    );
    await clock.finish(Promise.all(work));
    expect(timesRun(refund)).toBe(1);
  });

  it("is not run again by its approval after a crash between its effect and its commit", async () => {
    const { clock, crashIn, run, call, refund, request } = await approved();
    await crashIn(refund, ORDER, "c1");
    await submitApproval(run, sign(request));
    await clock.finish(resume(run, { tools: [refund] }));
    expect((await call(refund, ORDER, "c1")).blockedBy).toEqual([attemptOf("c1")]);
    expect(timesRun(refund)).toBe(1);
  });
});

describe("requestApproval", () => {
  it("gives the request that callTool would, and starts nothing even when the call may run", async () => {
    const { run, call, refund } = await requested();
    const ask = () => requestApproval(run, refund, OTHER_ORDER, { toolCallId: "c2" });
    const request = await ask();
    expect((await call(refund, OTHER_ORDER, "c2")).request).toEqual(request);
    await submitApproval(run, sign(request));
    expect([await ask(), timesRun(refund)]).toEqual([undefined, 0]);
    expect((await call(refund, OTHER_ORDER, "c2")).status).toBe("succeeded");
  });

  it("grants nothing by having no request", async () => {
    const { worker, call, refund } = await requested();
    const lenient = worker({ policy: ruling("allow") });
    expect(await requestApproval(lenient.run, refund, OTHER_ORDER, { toolCallId: "c2" })).toBeUndefined();
    expect((await call(refund, OTHER_ORDER, "c2")).status).toBe("awaiting-approval");
  });
});

describe("submitApproval", () => {
  it("lets the first valid decision stand", async () => {
    const { run, call, refund, request } = await requested();
    const denial = sign(request, { decision: "deny", actor: "on-call", reason: "Fraud." });
    await submitApproval(run, denial);
    await expect(submitApproval(run, sign(request))).rejects.toEqual(rejected("first"));
    expect((await submitApproval(run, denial)).status).toBe("denied");
    expect(await call(refund, ORDER, "c1")).toMatchObject({ reason: "Denied by on-call: Fraud.", retryable: false });
  });

  it.each([
    ["nothing", () => undefined],
    ["a bare claim", () => ({ approved: true, toolCallId: "c1" })],
    ["a made-up proof", (request) => ({ ...sign(request), proof: "trust me" })],
    ["a denial turned round", (request) => ({ ...sign(request, { decision: "deny" }), decision: "approve" })],
    ["another actor's key", (request) => sign(request, { privateKey: KEYS["on-call"].privateKey })],
    ["an actor whom policy did not name", (request) => sign(request, { actor: "on-call" })],
    ["a signature for another tenant", (request) => ({ ...sign(request), tenant: "acme" })],
    ["a signature for another run", (request) => sign({ ...request, runId: "run-2" })],
    ["a signature that has expired", (request) => sign({ ...request, expiresAt: request.requestedAt })],
  ])("refuses %s, and changes nothing", async (_, forge) => {
    const { run, call, refund, request, records } = await requested({ approvers: ["finance-lead"] });
    const before = await records();
    await expect(submitApproval(run, forge(request))).rejects.toEqual(rejected());
    expect(await records()).toEqual(before);
    expect((await call(refund, ORDER, "c1")).status).toBe("awaiting-approval");
  });

  it("does not let one approval cover another call, even an identical one", async () => {
    const { run, call, refund, request } = await approved();
    await call(refund, ORDER, "c1");
    expect((await call(refund, ORDER, "c2", { repeat: true })).status).toBe("awaiting-approval");
    await expect(submitApproval(run, sign({ ...request, toolCallId: "c2" }))).rejects.toEqual(
      rejected("another action"),
    );
  });

  it.each([
    ["is missing", undefined],
    ["throws", { verify: throwing(new Error("down")) }],
    ["hangs", { verify: forever }],
    ["answers a bare true", { verify: () => true }],
    ["answers something truthy", { verify: () => ({ authenticated: "no" }) }],
  ])("refuses when the authenticator %s", async (_, authenticator) => {
    const { clock, worker, request } = await requested();
    await expect(clock.finish(submitApproval(worker({ authenticator }).run, sign(request)))).rejects.toEqual(
      rejected(),
    );
  });
});

describe("an approval expires", () => {
  const EXPIRED = { status: "denied", reason: expect.stringContaining("expired"), retryable: false };

  it("when nobody answers in time, whatever expiry is signed", async () => {
    const { clock, run, call, refund, request } = await requested({ expiresInMs: MINUTE });
    await clock.advance(MINUTE);
    const extended = sign({ ...request, expiresAt: request.expiresAt + HOUR });
    await expect(submitApproval(run, extended)).rejects.toEqual(rejected("expired"));
    expect(await inspect(run)).toMatchObject({ status: "READY", receipts: [{ status: "denied" }] });
    expect(await call(refund, ORDER, "c1")).toMatchObject(EXPIRED);
    expect((await call(refund, ORDER, "c2")).request.toolCallId).toBe("c2");
  });

  it("and is then no twin, though nobody has noted its expiry yet", async () => {
    const { clock, call, refund } = await requested({ expiresInMs: MINUTE });
    await clock.advance(MINUTE);
    expect((await call(refund, ORDER, "c2")).request.toolCallId).toBe("c2");
  });

  it("when it is given and not used", async () => {
    const { clock, call, refund } = await approved({ expiresInMs: MINUTE });
    await clock.advance(MINUTE);
    expect(await call(refund, ORDER, "c1")).toMatchObject(EXPIRED);
  });

  it("sooner, if the approver signed a shorter life", async () => {
    const { clock, run, call, refund, request } = await requested();
    await submitApproval(run, sign({ ...request, expiresAt: clock.now() + MINUTE }));
    await clock.advance(MINUTE);
    expect(await call(refund, ORDER, "c1")).toMatchObject(EXPIRED);
  });

  it("even while its start is being written", async () => {
    const { clock, call, tap, refund, kinds } = await approved({ expiresInMs: SECOND });
    tap.once("START", (land) => clock.sleep(SECOND).then(land));
    expect(await call(refund, ORDER, "c1")).toMatchObject(EXPIRED);
    expect(await kinds()).toContain("NOT_STARTED");
    expect(timesRun(refund)).toBe(0);
  });
});

describe("just before an approved start", () => {
  it("policy is asked again, and may deny", async () => {
    const { worker, refund } = await approved();
    expect((await worker({ policy: ruling("deny") }).call(refund, ORDER, "c1")).status).toBe("denied");
  });

  it.each([
    ["key was withdrawn", { authenticator: ed25519Authenticator({ "on-call": KEYS["on-call"].publicKey }) }],
    ["role was withdrawn", { policy: ruling({ decision: "require-approval", approvers: ["on-call"] }) }],
  ])("an approver whose %s no longer counts, and another may answer", async (_, options) => {
    const { worker, refund } = await approved();
    const { call, run } = worker(options);
    expect(await call(refund, ORDER, "c1")).toMatchObject({ status: "denied", retryable: true });
    await submitApproval(run, sign((await call(refund, ORDER, "c1")).request, { actor: "on-call" }));
    expect(await call(refund, ORDER, "c1")).toMatchObject({ result: { refund: 1 }, replayed: false });
  });

  it.each([undefined, { verify: throwing(new Error("down")) }])(
    "a worker that cannot verify leaves the approval for another (%#)",
    async (authenticator) => {
      const { worker, call, refund } = await approved();
      expect(await worker({ authenticator }).call(refund, ORDER, "c1")).toMatchObject({
        status: "denied",
        retryable: true,
      });
      expect(await call(refund, ORDER, "c1")).toMatchObject({ result: { refund: 1 }, replayed: false });
    },
  );

  it("policy is asked once more if verifying took longer than a lease", async () => {
    const { clock, worker, refund } = await approved();
    const rule = vi.fn(() => "deny").mockReturnValueOnce("require-approval");
    const authenticator = { verify: () => clock.sleep(2 * SECOND).then(() => ({ authenticated: true })) };
    const { call, run } = worker({ policy: ruling(rule), authenticator, leaseMs: SECOND });
    // A worker that has not read the run would first ask policy as if the call were new.
    await inspectCall(run, "c1");
    expect((await call(refund, ORDER, "c1")).status).toBe("denied");
    expect(rule).toHaveBeenCalledTimes(2);
  });

  it("an approval that another worker voids during its verification is not used", async () => {
    const { worker, refund } = await approved();
    const voiding = worker({ authenticator: ed25519Authenticator({}) });
    const verify = () => voiding.begin(refund, ORDER, "c1").then(() => ({ authenticated: true }));
    expect((await worker({ authenticator: { verify } }).call(refund, ORDER, "c1")).status).toBe("awaiting-approval");
  });

  it("an approval that was copied into the journal from another call is found out", async () => {
    const { clock, worker, call, rewrite, refund, request } = await requested();
    const { proof, expiresAt } = sign((await call(refund, OTHER_ORDER, "c2")).request);
    const forged = {
      call: "c1",
      digest: request.actionDigest,
      decision: "approve",
      actor: "finance-lead",
      expiresAt,
      proof,
    };
    await rewrite((records) => withNode(records, { at: clock.now(), kind: "APPROVAL", ...forged }));
    expect(await worker().call(refund, ORDER, "c1")).toMatchObject({
      status: "denied",
      reason: expect.stringContaining("signature"),
    });
    expect(timesRun(refund)).toBe(0);
  });

  it("an argument that the journal now calls a date is found out", async () => {
    const { worker, rewrite, refund } = await approved();
    await rewrite((records) => rechain(replacing('"cents":500}', '"cents":500},"dates":[["cents"]]')(records)));
    expect(await worker().call(refund, ORDER, "c1")).toMatchObject({
      status: "denied",
      reason: expect.stringContaining("stored date"),
    });
    expect(timesRun(refund)).toBe(0);
  });

  it("arguments that were changed in the journal are found out", async () => {
    const { worker, rewrite, refund } = await approved();
    await rewrite((records) => rechain(replacing('"cents":500', '"cents":50000')(records)));
    await expect(worker().call(refund, ORDER, "c1")).rejects.toEqual(coded("journal-corrupt", "digest"));
    expect(timesRun(refund)).toBe(0);
  });
});
