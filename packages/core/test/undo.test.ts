import { describe, expect, it } from "vitest";
import {
  cancelCall,
  inspectCall,
  inspectUndo,
  listPending,
  listRuns,
  NotAppliedError,
  pruneRuns,
  recover,
  resolveCall,
  submitApproval,
  undoRun,
} from "../src/index.ts";
import { ruling, sign } from "./support/approvers.ts";
import { forever } from "./support/journal-tap.ts";
import { heldTool, throwing, timesRun, writeTool } from "./support/tools.ts";
import { HOUR, MINUTE } from "./support/virtual-clock.ts";
import { attemptOf, coded, createWorld } from "./support/world.ts";

const TRIP = { trip: "T1" };
const ON_CALL = { actor: "on-call" };
const summary = ({ status, calls }) => [status, ...calls.map((call) => `${call.toolCallId} ${call.status}`)];

/** A flight and then a hotel, booked in "run-1". `faults` says how an undo goes wrong, by tool. */
async function booked(verdicts = {}) {
  const world = createWorld({ policy: ruling(({ tool }) => verdicts[tool] ?? "allow") });
  const agent = world.worker();
  const [cancelled, faults] = [[], {}];
  const booking = (name) =>
    writeTool({
      name,
      key: ({ trip }) => trip,
      execute: (_, { toolCallId }) => ({ ref: `${name}-${toolCallId}` }),
      undo: {
        execute: ({ result }) => (faults[name] ?? (() => void cancelled.push(result.ref)))(),
        reconcile: ({ result }) => ({ status: cancelled.includes(result.ref) ? "applied" : "not-applied" }),
      },
    });
  const [flight, hotel, mail] = [booking("flight"), booking("hotel"), writeTool({ name: "mail" })];
  const tools = [flight, hotel, mail];
  await agent.call(flight, TRIP, "f");
  await agent.call(hotel, TRIP, "h");
  const begin = (options, { run } = agent) => undoRun(run, { id: "u1", tools, ...ON_CALL, ...options });
  const undo = async (options) => summary(await world.clock.finish(begin(options)));
  const pending = async () => (await listPending(agent.runtime)).items;
  return { ...world, ...agent, flight, hotel, mail, tools, cancelled, faults, beginUndo: begin, undo, pending };
}

describe("undoRun", () => {
  it("takes the writes back once, the last first, and keeps one that has no undo", async () => {
    const { run, runtime, call, mail, tools, undo, cancelled } = await booked();
    await call(mail, TRIP, "m");
    expect(summary(await inspectUndo(run, { tools }))).toEqual(["waiting", "m kept", "h pending", "f pending"]);
    for (let asks = 0; asks < 2; asks++) expect(await undo()).toEqual(["undone", "m kept", "h undone", "f undone"]);
    await undo({ id: "u2" });
    expect(cancelled).toEqual(["hotel-h", "flight-f"]);
    expect((await listRuns(runtime, { open: true })).runs).toEqual([]);
    const { undoCallId } = await inspectCall(run, "f");
    expect(await inspectCall(run, undoCallId)).toMatchObject({
      tool: "flight.undo",
      undoes: "f",
      args: { toolCallId: "f", args: TRIP, result: { ref: "flight-f" } },
    });
  });

  it("makes one undo of each call when two workers carry it on", async () => {
    const { clock, worker, beginUndo, cancelled } = await booked();
    const both = await clock.finish(Promise.all([beginUndo({}, worker()), beginUndo({}, worker())]));
    expect([both.map(({ status }) => status), cancelled]).toEqual([
      ["undone", "undone"],
      ["hotel-h", "flight-f"],
    ]);
  });

  it("covers only the calls that are named, and keeps a duplicate", async () => {
    const { call, hotel, beginUndo, cancelled } = await booked();
    await call(hotel, TRIP, "twin");
    const { calls } = await beginUndo({ toolCallIds: ["f", "twin"] });
    expect(calls).toMatchObject([{ status: "undone" }, { status: "kept", duplicateOf: { toolCallId: "h" } }]);
    expect(cancelled).toEqual(["flight-f"]);
    await expect(beginUndo()).rejects.toEqual(coded("conflict", "other calls"));
    await expect(beginUndo({ id: "u2", toolCallIds: ["nope"] })).rejects.toEqual(coded("unknown-call"));
  });

  it("cancels what has not started, and waits for what runs", async () => {
    const { clock, call, begin, mail, tools, undo, cancelled } = await booked({ mail: "require-approval" });
    await call(mail, TRIP, "m");
    const car = heldTool({ name: "car", undo: { execute: () => void cancelled.push("car") } });
    void begin(car.tool, TRIP, "c");
    void clock.sleep(1_000).then(() => car.end("booked"));
    await clock.advance();
    expect(await undo({ tools: [...tools, car.tool] })).toEqual([
      "undone",
      "m cancelled",
      "c undone",
      "h undone",
      "f undone",
    ]);
    expect(cancelled[0]).toBe("car");
  });

  it("is carried on by recovery after its worker dies mid-undo", async () => {
    const { clock, worker, runtime, tools, faults, beginUndo, cancelled } = await booked();
    const doomed = worker();
    faults.hotel = () => cancelled.push("hotel-h") && doomed.freeze() && forever();
    void beginUndo({}, doomed);
    await clock.advance(MINUTE);
    await clock.finish(recover(runtime, { tools }));
    expect(cancelled).toEqual(["hotel-h", "flight-f"]);
  });

  it("waits for an approval, and meanwhile nothing else starts or replays to others", async () => {
    const { run, call, inRun, hotel, mail, undo, beginUndo, pending } = await booked({
      "hotel.undo": "require-approval",
    });
    expect(await undo()).toEqual(["waiting", "h pending", "f pending"]);
    await expect(beginUndo({ id: "u2" })).rejects.toEqual(coded("conflict", "still open"));
    const asks = [
      [call, mail, "m"],
      [call, hotel, "twin"],
      [inRun("run-2").call, hotel, "rival"],
    ];
    for (const [ask, tool, id] of asks) expect((await ask(tool, TRIP, id, { waitMs: 0 })).status).toBe("in-progress");
    const { toolCallId } = (await pending()).find(({ kind }) => kind === "approval");
    await submitApproval(run, sign((await inspectCall(run, toolCallId)).request));
    expect(await undo()).toEqual(["undone", "h undone", "f undone"]);
    expect((await call(mail, TRIP, "m")).status).toBe("succeeded");
  });

  it("waits for a worker that has the tools, unless an operator stops it", async () => {
    const { run, undo, pending } = await booked();
    expect((await undo({ tools: [] }))[0]).toBe("waiting");
    expect(await pending()).toMatchObject([{ kind: "unstarted", toolCallId: "h", undoRequest: "u1" }]);
    await cancelCall(run, "h", ON_CALL);
    expect([await undo(), await pending()]).toEqual([["stopped", "h stopped", "f pending"], []]);
  });

  it("is not passed over by a worker whose older tool has no undo", async () => {
    const { call, undo } = await booked();
    await call(writeTool({ name: "car", version: "2", undo: { execute() {} } }), TRIP, "c");
    expect(await undo({ tools: [writeTool({ name: "car" })], toolCallIds: ["c"] })).toContain("waiting");
  });

  it("stops at an undo that fails, tells an operator, and may be asked for again", async () => {
    const { clock, runtime, call, hotel, faults, undo, pending, cancelled } = await booked();
    faults.hotel = throwing(new NotAppliedError("Not refundable."));
    expect(await undo()).toEqual(["stopped", "h stopped", "f pending"]);
    await clock.advance(HOUR);
    expect((await pruneRuns(runtime, { olderThanMs: HOUR })).pruned).toBe(0);
    expect(await pending()).toMatchObject([{ kind: "undo-stopped", toolCallId: "h" }]);
    expect((await call(hotel, TRIP, "twin")).replayed).toBe(true);
    faults.hotel = undefined;
    expect([(await undo({ id: "u2" }))[0], await pending(), cancelled.length]).toEqual(["undone", [], 2]);
  });

  it.each(["abandoned", "applied"])("stops before a call that was resolved as %s, with no result", async (status) => {
    const { run, crashIn, hotel, undo, cancelled } = await booked();
    await crashIn(hotel, { trip: "T2" }, "h2");
    expect((await undo())[0]).toBe("waiting");
    await resolveCall(run, attemptOf("h2"), { status, ...ON_CALL });
    expect([await undo(), cancelled]).toEqual([["stopped", "h2 stopped", "h pending", "f pending"], []]);
  });

  it("makes a call abandoned to others if its undo is", async () => {
    const { run, call, inRun, hotel, faults, undo, pending } = await booked();
    faults.hotel = throwing(new Error("socket hang up"));
    await undo();
    const [{ toolCallId }] = await pending();
    expect((await inRun("run-2").call(hotel, TRIP, "rival")).blockedBy).toEqual([attemptOf(toolCallId)]);
    await resolveCall(run, attemptOf(toolCallId), { status: "abandoned", ...ON_CALL });
    expect([(await undo())[0], (await undo({ id: "u2" }))[0]]).toEqual(["stopped", "stopped"]);
    const answers = [
      await call(hotel, TRIP, "h"),
      await call(hotel, TRIP, "twin"),
      await inRun("run-2").call(hotel, TRIP, "rival"),
    ];
    expect(answers.map(({ status }) => status)).toEqual(["succeeded", "abandoned", "abandoned"]);
  });
});

describe("an undone call", () => {
  it("replays under its own id, and is booked again under a new one", async () => {
    const { call, flight, undo } = await booked();
    await undo();
    expect(await call(flight, TRIP, "f")).toMatchObject({ result: { ref: "flight-f" }, replayed: true, undone: true });
    expect(await call(flight, TRIP, "f2")).toMatchObject({ result: { ref: "flight-f2" }, replayed: false });
  });

  it("frees its key, also once pruned, and also for a run that has replayed it", async () => {
    const { clock, runtime, inRun, flight, undo } = await booked();
    const other = inRun("run-2");
    expect((await other.call(flight, TRIP, "r1")).replayed).toBe(true);
    await undo();
    await clock.advance(HOUR);
    await pruneRuns(runtime, { runIds: ["run-1"], tenant: "default", olderThanMs: HOUR });
    expect((await other.call(flight, TRIP, "r2")).result).toEqual({ ref: "flight-r2" });
  });

  it("leaves an earlier success of the same action as the twin", async () => {
    const { call, undo } = await booked();
    const tip = writeTool({ name: "tip", undo: { execute() {} } });
    for (const id of ["t1", "t2", "t3"]) await call(tip, TRIP, id, { repeat: true });
    await undo({ tools: [tip], toolCallIds: ["t2", "t3"] });
    expect([(await call(tip, TRIP, "t4")).duplicateOf.toolCallId, timesRun(tip)]).toEqual(["t1", 3]);
  });
});
