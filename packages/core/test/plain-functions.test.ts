import { describe, expect, it, vi } from "vitest";
import {
  commitStep,
  EffectClass,
  execTool,
  inspect,
  NotAppliedError,
  resume,
  sealDecision,
  submitApproval,
} from "../src/index.ts";
import { ruling, sign } from "./support/approvers.ts";
import { forever } from "./support/journal-tap.ts";
import { nodeLines, sha256 } from "./support/stored-records.ts";
import { throwing, writeTool } from "./support/tools.ts";
import { attemptOf, coded, createWorld } from "./support/world.ts";

const WRITE = EffectClass.NON_IDEMPOTENT_WRITE;
const EMAIL = { tool: "send_email", args: { to: "on-call", body: "Done." } };

async function sealed(options, decision = EMAIL, effect = WRITE) {
  const world = createWorld(options);
  const worker = world.worker();
  return {
    ...world,
    ...worker,
    seal: await sealDecision(worker.run, decision, effect),
    send: vi.fn(() => ({ id: 7 })),
  };
}

describe("sealDecision", () => {
  it("writes one seal, however often and from wherever it is repeated", async () => {
    const { worker, kinds, seal } = await sealed();
    expect(await sealDecision(worker().run, { args: { body: "Done.", to: "on-call" }, tool: EMAIL.tool }, WRITE)).toBe(
      seal,
    );
    expect(await kinds()).toEqual(["OPENED", "DECISION_SEAL"]);
  });

  it("stores large arguments once", async () => {
    const decision = { tool: "upload", args: "a".repeat(100_000) };
    const { worker, dump } = await sealed({}, decision);
    await sealDecision(worker().run, decision, WRITE);
    expect(Object.keys(await dump())).toHaveLength(2);
  });

  it("is a conflict with another class, PURE by default", async () => {
    const { run, inRun } = await sealed();
    await expect(sealDecision(run, EMAIL)).rejects.toEqual(coded("conflict", WRITE));
    await sealDecision(inRun("run-2").run, EMAIL);
    expect((await inspect(inRun("run-2").run)).receipts).toMatchObject([{ effect: "PURE", status: "unstarted" }]);
  });

  it("names a new call once the old one has ended with no effect", async () => {
    const { run, seal, send } = await sealed();
    await expect(execTool(run, seal, throwing(new NotAppliedError()))).rejects.toEqual(coded("not-applied"));
    await expect(execTool(run, seal, send)).rejects.toEqual(coded("failed"));
    await sealDecision(run, EMAIL, WRITE);
    expect(await execTool(run, seal, send)).toEqual({ id: 7 });
  });

  it("names a new read only once the old one is committed", async () => {
    const { run, seal } = await sealed({}, EMAIL, EffectClass.READ_ONLY);
    let reads = 0;
    const read = async () => execTool(run, await sealDecision(run, EMAIL, EffectClass.READ_ONLY), () => ++reads);
    expect([await read(), await read()]).toEqual([1, 1]);
    await commitStep(run, seal, 1);
    expect(await read()).toBe(2);
  });

  it.each([
    [{ tool: "t" }, WRITE, "invalid-request"],
    [{ tool: "t", args: {}, note: "not sealed" }, WRITE, "invalid-request"],
    [{ tool: "t", args: { cents: Number.NaN } }, WRITE, "invalid-arguments"],
    [EMAIL, "WRITE", "invalid-config"],
  ])("refuses %j as %s", async (decision, effect, code) => {
    await expect(sealDecision(createWorld().worker().run, decision, effect)).rejects.toEqual(coded(code));
  });
});

describe("execTool", () => {
  it.each([
    ["their values in order", ["on-call", "Done."], ["on-call", "Done."]],
    ["the object", [{ body: "Done.", to: "on-call" }], [EMAIL.args]],
    ["nothing", [], [EMAIL.args, expect.objectContaining({ fence: 1, idempotencyKey: expect.any(String) })]],
  ])("takes the sealed arguments as %s", async (_, given, passed) => {
    const { run, seal, send } = await sealed();
    await execTool(run, seal, send, ...given);
    expect(send).toHaveBeenCalledExactlyOnceWith(...passed);
  });

  it("keeps the place of an undefined argument, and passes dates as dates", async () => {
    const { run, seal, send } = await sealed({}, { tool: "t", args: { cc: undefined, at: new Date(0) } });
    await expect(execTool(run, seal, send, new Date(0))).rejects.toEqual(coded("conflict"));
    await execTool(run, seal, send, undefined, new Date(0));
    expect(send).toHaveBeenCalledExactlyOnceWith(undefined, new Date(0));
  });

  it.each([
    ["another value", ["everyone", "Done."]],
    ["too few", ["on-call"]],
    ["too many", ["on-call", "Done.", "bcc"]],
    ["another object", [{ ...EMAIL.args, bcc: "everyone" }]],
    ["the order of a later seal", ["Done.", "on-call"]],
  ])("refuses %s", async (_, given) => {
    const { run, seal, send } = await sealed();
    await sealDecision(run, { ...EMAIL, args: { body: "Done.", to: "on-call" } }, WRITE);
    await expect(execTool(run, seal, send, ...given)).rejects.toEqual(coded("conflict", "not the sealed arguments"));
    expect(send).not.toHaveBeenCalled();
  });

  it("refuses a seal of another run, and a tool that is no function", async () => {
    const { run, inRun, seal, send } = await sealed();
    await expect(execTool(inRun("run-2").run, seal, send)).rejects.toEqual(coded("unknown-call"));
    await expect(execTool(run, seal, { id: 7 })).rejects.toEqual(coded("invalid-request"));
  });

  it("rethrows the tool's own throw, and from then on throws that the run is blocked", async () => {
    const { run, seal, send } = await sealed();
    const thrown = new Error("socket hang up");
    await expect(execTool(run, seal, throwing(thrown))).rejects.toBe(thrown);
    const { blockedBy } = await resume(run);
    expect(blockedBy).toEqual([attemptOf(expect.any(String))]);
    await expect(execTool(run, seal, send)).rejects.toMatchObject({ code: "blocked", outcome: { blockedBy } });
  });

  it("throws a denial, and a request for approval that can be signed", async () => {
    const denied = await sealed({ policy: undefined });
    await expect(execTool(denied.run, denied.seal, denied.send)).rejects.toEqual(coded("denied", "no policy"));

    const { run, seal, send } = await sealed({ policy: ruling("require-approval") });
    const { code, outcome } = await execTool(run, seal, send).catch((error) => error);
    expect(code).toBe("awaiting-approval");
    await submitApproval(run, sign(outcome.request));
    expect(await execTool(run, seal, send)).toEqual({ id: 7 });
  });

  it("throws a result that it could not record, with the result", async () => {
    const { clock, run, tap, seal } = await sealed();
    const running = execTool(run, seal, () => Object.assign(tap, { down: true }) && "sent");
    await expect(clock.finish(running)).rejects.toMatchObject({ code: "unrecorded", outcome: { result: "sent" } });
  });

  it("shares its calls with callTool", async () => {
    const { run, call, seal, send } = await sealed();
    await execTool(run, seal, send);
    expect(await call(writeTool({ name: EMAIL.tool }), EMAIL.args)).toMatchObject({
      result: { id: 7 },
      replayed: true,
    });
  });
});

describe("commitStep", () => {
  it("appends the observation from any runtime, and returns that node's hash each time", async () => {
    const { worker, records, kinds, run, seal, send } = await sealed();
    const result = await execTool(run, seal, send);
    expect(await kinds()).not.toContain("OBSERVATION");
    const hash = await commitStep(worker().run, seal, result, { latencyMs: 12 });
    expect(await commitStep(run, seal, result, { latencyMs: 99 })).toBe(hash);

    const last = (await records()).at(-1);
    expect(nodeLines(last).map(sha256)).toEqual([hash]);
    expect(last).toMatch(/"OBSERVATION".*\n.*"latencyMs":12/);
  });

  it("refuses a call that has not succeeded, and a result that is not the tool's", async () => {
    const { run, seal, send } = await sealed();
    await expect(commitStep(run, seal, { id: 7 })).rejects.toEqual(coded("not-succeeded", "unstarted"));
    await execTool(run, seal, send);
    await expect(commitStep(run, seal, { id: 8 })).rejects.toEqual(coded("conflict"));
  });

  it.each([undefined, new Date(0), 1n])("takes %o as the tool returned it", async (returned) => {
    const { run, seal } = await sealed();
    await execTool(run, seal, () => returned);
    expect(await commitStep(run, seal, returned)).toBe((await inspect(run)).head);
  });
});

it.each([
  ["DECISION_SEAL", "before", 1, "READY"],
  ["DECISION_SEAL", "after", 1, "READY"],
  ["START", "before", 1, "READY"],
  ["START", "after", 0, "blocked"],
  ["RESULT", "before", 1, "blocked"],
  ["RESULT", "after", 1, "READY"],
  ["OBSERVATION", "before", 1, "READY"],
  ["OBSERVATION", "after", 1, "READY"],
])("the four lines, rerun after a crash at %s, %s it lands, send %i and end %s", async (kind, when, sent, ending) => {
  const { clock, worker } = createWorld();
  const send = vi.fn(() => ({ id: 7 }));
  async function program({ run }) {
    const seal = await sealDecision(run, EMAIL, WRITE);
    const result = await execTool(run, seal, send, "on-call", "Done.");
    await commitStep(run, seal, result, { latencyMs: 12 });
    return (await resume(run)).status;
  }

  const doomed = worker();
  doomed.tap.once(kind, (land) => {
    doomed.freeze();
    return when === "after" ? land().then(forever) : forever();
  });
  void program(doomed);
  await clock.advance();
  expect(await clock.finish(program(worker())).catch(({ code }) => code)).toBe(ending);
  expect(send).toHaveBeenCalledTimes(sent);
});
