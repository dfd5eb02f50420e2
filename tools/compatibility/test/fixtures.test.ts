import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import {
  callTool,
  commitStep,
  createRuntime,
  execTool,
  inspect,
  inspectBudget,
  inspectCall,
  inspectUndo,
  listPending,
  listRuns,
  openTrajectory,
  recordStep,
  recover,
  sealDecision,
  submitApproval,
} from "@onceward/core";
import { exportRun, verifyExport } from "@onceward/core/audit";
import { searchCalls, searchRuns } from "@onceward/search";
import { watch } from "@onceward/worker";
import { available } from "@onceward-dev/services";
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { BACKENDS, FIXTURES } from "../src/fixture.ts";
import { NODE_KINDS } from "../src/node-kinds.ts";
import { AGENCY, agency, approveAs, budgetOf, SENDER, TRIP_RUN } from "../src/story/agency.ts";
import { BOOKINGS, CHEAPER_HOTEL } from "../src/story/agency-runs.ts";
import { EMAIL } from "../src/story/history-run.ts";
import { authenticator } from "../src/story/keys.ts";
import { mcpServer } from "../src/story/mcp-server.ts";
import { credit, POINTS } from "../src/story/proof.ts";
import { approve, ENCRYPTED_TENANT, HISTORY_RUN, ORDERS, shop } from "../src/story/shop.ts";
import { survey } from "../src/survey.ts";

const HOUR = 60 * 60 * 1000;
const TEN_YEARS = 10 * 365 * 24 * HOUR;
const CALL = { toolCallId: "call-1" };
const realNow = Date.now;

const fixtures = readdirSync(FIXTURES).filter((name) => name.startsWith("format-"));
const read = (fixture, file) => readFileSync(join(FIXTURES, fixture, file));
const summaryOf = (fixture) => JSON.parse(String(read(fixture, "summary.json")));
// A store has no part in the fixtures that were written before it existed.
const fixturesOf = (store) => fixtures.filter((fixture) => store in summaryOf(fixture));
const hasAgency = ({ runs }) => runs.some(({ tenant }) => tenant === AGENCY);
const notAgain = () => expect.unreachable("It ran again.");

afterEach(() => vi.restoreAllMocks());

for (const { name, file, start, needs } of BACKENDS) {
  describe.skipIf(!(await available(...needs)))(name, () => {
    let backend: Awaited<ReturnType<typeof start>>;
    beforeAll(async () => {
      backend = await start();
    });
    afterAll(() => backend?.stop());

    const own = fixturesOf(name);

    // Each store's test holds its summary to the data.
    test.skipIf(own.length === 0)("the fixtures hold every kind of node", () => {
      const kinds = new Set(own.flatMap((fixture) => summaryOf(fixture)[name].holds.kinds));
      expect([...kinds].sort()).toEqual(NODE_KINDS);
    });

    describe.each(own)("%s", (fixture) => {
      const { writtenAt, crashedKey, owedNotice, holds } = summaryOf(fixture)[name];

      /** A fresh copy, on a clock that runs on from so long after it was written, whatever today's date is. */
      async function reopen(afterMs) {
        const { store, pool } = await backend.open(gunzipSync(read(fixture, file)));
        onTestFinished(() => store.close());
        const shift = writtenAt + afterMs - realNow();
        vi.spyOn(Date, "now").mockImplementation(() => realNow() + shift);
        return { store, pool, ...shop(store) };
      }

      test("every stream reads as it did, and every run verifies with its payloads and signatures", async () => {
        const { store, run } = await reopen(HOUR);
        expect(await survey(store)).toEqual(holds);
        for (const { tenant, runId, head, pruned } of holds.runs) {
          const verdict = await verifyExport(exportRun(run(runId, tenant)), { expectHead: head, authenticator });
          expect(verdict, runId).toMatchObject({ valid: true, head, pruned, payloads: { omitted: 0 } });
        }
      });

      test("a search finds every plain run and call, before there is an index and after", async () => {
        const { store, run } = await reopen(HOUR);
        const plain = holds.runs.filter(({ tenant }) => tenant !== ENCRYPTED_TENANT);
        const inspections = await Promise.all(plain.map(({ runId, tenant }) => inspect(run(runId, tenant))));
        const calls = inspections.flatMap(({ pruned, receipts }) => (pruned ? [] : receipts)).length;
        const tenant = plain.map((each) => each.tenant);
        for (const _ of ["before", "after"]) {
          const runtime = createRuntime({ store, limits: { portTimeoutMs: 60_000 } });
          expect(await searchRuns(runtime, { tenant })).toMatchObject({ total: plain.length, failures: [] });
          expect(await searchCalls(runtime, { tenant })).toMatchObject({ total: calls, failures: [] });
          const found = await searchCalls(runtime, { tenant, text: EMAIL.args.body.toUpperCase() });
          expect(found.calls).toContainEqual(expect.objectContaining({ runId: HISTORY_RUN }));
        }
      });

      test("ten years on, what was done replays and is not done again", async () => {
        const { run, refund, paid } = await reopen(TEN_YEARS);
        const history = run(HISTORY_RUN);
        for (const [trajectory, order] of [
          [history, ORDERS.paid],
          [run("new, with a used key"), ORDERS.paid],
          [run("large"), ORDERS.large],
          [run("encrypted", ENCRYPTED_TENANT), ORDERS.encrypted],
        ]) {
          const outcome = await callTool(trajectory, refund(), order);
          expect(outcome).toMatchObject({ status: "succeeded", replayed: true });
          expect(outcome.result).toEqual({ refunded: order.orderId, note: order.note });
        }
        expect((await inspectCall(run("large"), "call-1")).args).toEqual(ORDERS.large);
        expect(await recordStep(history, "turn-1", notAgain)).toEqual({ text: "I will refund A1." });

        const seal = await sealDecision(history, EMAIL, "NON_IDEMPOTENT_WRITE");
        const result = await execTool(history, seal, notAgain);
        expect(result).toEqual({ messageId: "m-1" });
        expect(await commitStep(history, seal, result)).toBe(holds.runs.find((r) => r.runId === HISTORY_RUN).head);
        expect(paid).toEqual([]);
      });

      test("the pruned run stays closed and its key used, and the encrypted one needs its key", async () => {
        const { runtime, run, refund, paid } = await reopen(TEN_YEARS);
        await expect(callTool(run("pruned"), refund(), ORDERS.paid)).rejects.toMatchObject({ code: "run-closed" });
        const outcome = await callTool(run("new"), refund(), ORDERS.pruned);
        expect(outcome).toMatchObject({ status: "succeeded", resultOmitted: true });
        expect(paid).toEqual([]);
        const keyless = inspect(openTrajectory(runtime, "encrypted", { tenant: ENCRYPTED_TENANT }));
        await expect(keyless).rejects.toMatchObject({ code: "decryption-failed" });
      });

      test("ten years on, the blocked run is found, reconciled and carried on", async () => {
        const { runtime, run, refund, paid } = await reopen(TEN_YEARS);
        const next = { orderId: "N1", cents: 100 };
        expect(await callTool(run("blocked"), refund(), next)).toMatchObject({
          status: "blocked",
          blockedBy: [{ runId: "blocked", toolCallId: "call-1", attempt: 1 }],
        });

        const reconcile = vi.fn(() => ({ status: "not-applied" }));
        const { failures } = await recover(runtime, { tools: [refund({ reconcile })], tenant: "acme" });
        expect(failures).toEqual([]);
        expect(reconcile.mock.calls).toMatchObject([[ORDERS.crashed, { idempotencyKey: crashedKey }]]);
        expect(await callTool(run("blocked"), refund(), next)).toMatchObject({ status: "succeeded" });
        expect(paid).toEqual([ORDERS.crashed, next]);
        expect((await inspect(run("blocked"))).status).toBe("READY");
      });

      test("an hour on, the waiting call is found, approved and run once with its stored arguments", async () => {
        const { runtime, run, refund, paid } = await reopen(HOUR);
        expect((await listRuns(runtime, { open: true })).runs).toContainEqual({ tenant: "acme", runId: "waiting" });
        await submitApproval(run("waiting"), approve((await inspectCall(run("waiting"), "call-1")).request));
        await recover(runtime, { tools: [refund()], tenant: "acme" });
        const outcome = await callTool(run("waiting"), refund(), ORDERS.waiting, CALL);
        expect(outcome).toMatchObject({ status: "succeeded", replayed: true });
        expect(paid).toEqual([ORDERS.waiting]);
      });

      test("ten years on, its request has expired, and a new one can be approved", async () => {
        const { run, refund, paid } = await reopen(TEN_YEARS);
        const ask = (toolCallId) => callTool(run("waiting"), refund(), ORDERS.waiting, { toolCallId });
        expect(await ask("call-1")).toMatchObject({ status: "denied", reason: expect.stringContaining("expired") });
        await submitApproval(run("waiting"), approve((await ask("call-2")).request));
        expect(await ask("call-2")).toMatchObject({ status: "succeeded", replayed: false });
        expect(paid).toEqual([ORDERS.waiting]);
      });

      test("the MCP guard hands over the reply that it owes, and remembers what runs only once", async () => {
        const { call, ran, disconnect } = await mcpServer((await reopen(HOUR)).store);
        onTestFinished(disconnect);
        for (const tool of ["send_mail", "deploy"]) expect((await call(tool)).content[0].text).toBe(`${tool} is done`);
        expect(ran).toEqual([]);
        await call("send_mail");
        expect(ran).toEqual(["send_mail"]);
      });

      if (!hasAgency(holds)) return;

      test("the MCP guard finds a call on its waiting list, and runs it once it is approved", async () => {
        expect(Object.keys(holds.records)).toContainEqual(expect.stringMatching(/^mcp\/office\/waiting\//));
        const { store, run } = await reopen(HOUR);
        const calls = run("calls-000001", "mcp:office");
        const { toolCallId } = (await inspect(calls)).receipts.find(({ tool }) => tool === "pay");
        await submitApproval(calls, approve((await inspectCall(calls, toolCallId)).request));
        const { call, ran, disconnect } = await mcpServer(store);
        onTestFinished(disconnect);
        expect((await call("pay", 1)).content[0].text).toBe("pay is done");
        expect(ran).toEqual(["pay"]);
      });

      if (name === "postgres") {
        test("ten years on, a transactional tool finds its proof", async () => {
          const { store, pool } = await reopen(TEN_YEARS);
          const { idempotencyKey } = await inspectCall(agency(store).run("proven"), "points");
          const found = await credit(pool).reconcile(POINTS, {
            tenant: AGENCY,
            runId: "proven",
            idempotencyKey,
            fence: 1,
          });
          expect(found).toEqual({ status: "applied", result: { credited: 1_000 } });
        });
      }

      test("ten years on, the edit replays, the undone call stays undone, and the stopped undo needs a person", async () => {
        const { runtime, run, book, booked } = agency((await reopen(TEN_YEARS)).store);
        const again = (booking) => callTool(run(TRIP_RUN), book(), booking, { toolCallId: booking.item });
        expect(await again(BOOKINGS.hotel)).toMatchObject({ replayed: true, editedArgs: CHEAPER_HOTEL });
        expect(await again(BOOKINGS.car)).toMatchObject({ undone: true });
        expect(booked).toEqual([]);
        expect((await inspectUndo(run(TRIP_RUN), { id: "undo-1" })).status).toBe("undone");
        expect((await listPending(runtime, { tenant: AGENCY })).items).toContainEqual(
          expect.objectContaining({ kind: "undo-stopped", runId: TRIP_RUN, toolCallId: "flight" }),
        );
      });

      test.each([
        [HOUR, 311_000, "awaiting-approval"],
        [TEN_YEARS, 0, "succeeded"],
      ])("%d ms on, the budget has spent %d, and one more call is %s", async (afterMs, spent, status) => {
        const { runtime, run, book } = agency((await reopen(afterMs)).store);
        expect(await inspectBudget(runtime, budgetOf(TRIP_RUN), { tenant: AGENCY })).toMatchObject({ spent });
        expect(await callTool(run(TRIP_RUN), book(), { item: "taxi", cents: 100 })).toMatchObject({ status });
      });

      test("an hour on, a worker sends what is owed, finishes the undo, and runs the edit once its quorum is full", async () => {
        const { runtime, run, book, booked, cancelled } = agency((await reopen(HOUR)).store, { notices: true });
        const sent = [];
        const notify = [{ name: SENDER, send: (notice) => sent.push(notice) }];
        const sweep = () => watch(runtime, { once: true, tenant: AGENCY, tools: [book()], notify });

        await sweep();
        const asked = sent.filter(({ type }) => type === "approval-needed");
        expect(asked.map(({ runId }) => runId).sort()).toEqual(["half-signed", "unheard"]);
        expect(asked.map(({ id }) => id)).toContain(owedNotice);
        expect([booked, cancelled]).toEqual([[], [{ reference: "flight", cents: 30_000 }]]);

        await approveAs("finance-lead", run("half-signed"), "hotel");
        await sweep();
        expect(booked).toEqual([CHEAPER_HOTEL]);
      });
    });
  });
}

describe.each(fixturesOf("sqlite"))("the export of %s", (fixture) => {
  const text = String(read(fixture, "export.jsonl"));
  const { head } = summaryOf(fixture).sqlite.holds.runs.find(({ runId }) => runId === HISTORY_RUN);

  test("verifies with its signatures, and does not once it is changed", async () => {
    const options = { expectHead: head, authenticator };
    expect(await verifyExport(text, options)).toMatchObject({ valid: true, head, approvals: { verified: 2 } });
    expect(await verifyExport(text.replace('"cents":500}', '"cents":900}'), options)).toMatchObject({ valid: false });
  });
});

const withTrip = fixturesOf("sqlite").filter((fixture) => hasAgency(summaryOf(fixture).sqlite.holds));

test.each(withTrip)("the export of the trip in %s verifies, and does not once its edit is changed", async (fixture) => {
  const text = String(read(fixture, "export-trip.jsonl"));
  const { head } = summaryOf(fixture).sqlite.holds.runs.find(({ runId }) => runId === TRIP_RUN);
  const options = { expectHead: head, authenticator };
  // Two each for the hotel, the suite and the villa, four for the car, and one for the dinner.
  expect(await verifyExport(text, options)).toMatchObject({ valid: true, head, approvals: { verified: 11 } });
  expect(await verifyExport(text.replace('"cents":80000', '"cents":90000'), options)).toMatchObject({ valid: false });
});

test("the generator refuses to overwrite a fixture", () => {
  const before = read("format-1", "summary.json");
  const generate = ["--import", "tsx", join(FIXTURES, "../src/generate.ts"), "format-1"];
  const { status, stderr } = spawnSync(process.execPath, generate, { encoding: "utf8" });
  expect([status, stderr]).toEqual([2, expect.stringContaining("format-1 exists")]);
  expect(read("format-1", "summary.json")).toEqual(before);
});
