import { readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { available } from "@onceward-dev/services";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { BACKENDS, FIXTURES } from "../src/fixture.ts";
import { release1, today } from "../src/releases.ts";
import { stopped, twoDaysAgo } from "../src/story/clocks.ts";
import { authenticator } from "../src/story/keys.ts";
import { approve, ENCRYPTED_TENANT, ORDERS, shop } from "../src/story/shop.ts";
import { writeStory } from "../src/story/write-story.ts";

const RELEASE_1_KINDS = JSON.parse(readFileSync(join(FIXTURES, "format-1/summary.json"), "utf8")).sqlite.holds.kinds;
const CALL = { toolCallId: "call-1" };
// Long enough that no lease or request ends on a busy machine.
const PATIENT = { leaseMs: 120_000, limits: { portTimeoutMs: 60_000 } };

/** The shop as one worker of a release runs it. */
function workerOf(core, store, options = {}) {
  const worker = shop(store, { ...PATIENT, ...options }, core);
  const pay = (runId, order, call = {}, tenant = "acme") =>
    core.callTool(worker.run(runId, tenant), worker.refund(), order, { waitMs: 100_000, ...call });
  return { ...worker, core, pay };
}

for (const { name, start, needs } of BACKENDS) {
  describe.skipIf(!(await available(...needs)))(name, () => {
    let backend: Awaited<ReturnType<typeof start>>;
    beforeAll(async () => {
      backend = await start();
    });
    afterAll(() => backend?.stop());

    async function emptyStore() {
      const { store } = await backend.open();
      onTestFinished(() => store.close());
      return store;
    }

    describe.each([
      ["a deploy", release1, today],
      ["a rollback", today, release1],
    ])("in %s", (_name, before, after) => {
      test("what was done replays: by its id, as a twin and by its key", async () => {
        const store = await emptyStore();
        const [first, second] = [workerOf(before, store), workerOf(after, store)];
        for (const [order, tenant] of [[ORDERS.paid], [ORDERS.large], [ORDERS.encrypted, ENCRYPTED_TENANT]]) {
          const { result } = await first.pay(order.orderId, order, CALL, tenant);
          for (const [runId, call] of [[order.orderId, CALL], [order.orderId], ["another run"]]) {
            const outcome = await second.pay(runId, order, call, tenant);
            expect(outcome).toMatchObject({ status: "succeeded", replayed: true, result });
          }
        }
        expect([first.paid.length, second.paid.length]).toEqual([3, 0]);
      });

      test("a request that one opened is approved through the other, which runs it once", async () => {
        const store = await emptyStore();
        const [first, second] = [workerOf(before, store), workerOf(after, store)];
        const { request } = await first.pay("waiting", ORDERS.waiting, CALL);
        await after.submitApproval(second.run("waiting"), approve(request));
        expect((await after.recover(second.runtime, { tools: [second.refund()] })).failures).toEqual([]);
        expect(await first.pay("waiting", ORDERS.waiting, CALL)).toMatchObject({ status: "succeeded", replayed: true });
        expect([first.paid, second.paid]).toEqual([[], [ORDERS.waiting]]);
      });

      test("a crash of one blocks the other, which reconciles it under the same idempotency key", async () => {
        const store = await emptyStore();
        const [first, second] = [workerOf(before, store, { environment: stopped }), workerOf(after, store)];
        const key = await new Promise((resolve, reject) => {
          const execute = (_order, { idempotencyKey }) => new Promise(() => resolve(idempotencyKey));
          before.callTool(first.run("crashed"), first.refund({ execute }), ORDERS.crashed, CALL).catch(reject);
        });
        expect(await second.pay("crashed", ORDERS.paid)).toMatchObject({ status: "blocked" });

        const reconcile = (_order, { idempotencyKey }) => ({ status: "applied", result: idempotencyKey });
        await after.recover(second.runtime, { tools: [second.refund({ reconcile })] });
        expect(await second.pay("crashed", ORDERS.crashed)).toMatchObject({ status: "succeeded", result: key });
        expect(second.paid).toEqual([]);
      });

      test("a run that one wrote and the other pruned stays closed, and its key used", async () => {
        const store = await emptyStore();
        await workerOf(before, store, { environment: twoDaysAgo }).pay("old", ORDERS.paid);
        await after.pruneRuns(workerOf(after, store).runtime, { olderThanMs: 60 * 60 * 1000 });
        const late = workerOf(before, store);
        await expect(late.pay("old", ORDERS.paid)).rejects.toMatchObject({ code: "run-closed" });
        expect(await late.pay("new", ORDERS.paid)).toMatchObject({ status: "succeeded", resultOmitted: true });
        expect(late.paid).toEqual([]);
      });
    });

    test("both race for the same orders, in one run and in two, and each is paid once", async () => {
      const store = await emptyStore();
      const workers = [workerOf(release1, store), workerOf(today, store)];
      const orders = Array.from({ length: 10 }, (_, index) => ({ orderId: `R${index}`, cents: 100 }));
      for (const [index, order] of orders.entries()) {
        const runOf = (place) => (index % 2 ? "shared" : `own-${place}`);
        const outcomes = await Promise.all(workers.map((worker, place) => worker.pay(runOf(place), order)));
        expect(outcomes.map(({ status }) => status)).toEqual(["succeeded", "succeeded"]);
      }
      const paid = workers.flatMap((worker) => worker.paid.map(({ orderId }) => orderId));
      expect(paid.sort()).toEqual(orders.map(({ orderId }) => orderId));
    });

    test("an expired request that release 1 recorded is listed, and once dismissed never runs on it", async () => {
      const store = await emptyStore();
      const [old, current] = [workerOf(release1, store), workerOf(today, store)];
      await workerOf(release1, store, { environment: twoDaysAgo }).pay("waiting", ORDERS.waiting, CALL);
      await release1.recover(old.runtime, { tools: [old.refund()] });
      const listed = async () => (await today.listPending(current.runtime, { allRuns: true })).items;
      expect(await listed()).toMatchObject([{ kind: "expired", ...CALL }]);

      await today.cancelCall(current.run("waiting"), CALL.toolCallId, { actor: "on-call" });
      expect(await listed()).toEqual([]);
      expect(await current.pay("waiting", ORDERS.waiting, CALL)).toMatchObject({ status: "denied" });
      // Release 1 takes the dismissal for an ordinary cancellation.
      expect(await old.pay("waiting", ORDERS.waiting, CALL)).toMatchObject({ status: "cancelled" });
      expect(old.paid).toEqual([]);
    });

    test("release 1 reads and verifies each run of today's story, unless that has a kind of node it lacks", async () => {
      const store = await emptyStore();
      await writeStory(store);
      const [old, current] = [workerOf(release1, store), workerOf(today, store)];
      const { runs } = await today.listRuns(current.runtime, { limit: 1_000 });
      expect(runs.length).toBeGreaterThan(5);

      for (const { tenant, runId } of runs) {
        const exported = await text(today.exportRun(current.run(runId, tenant)));
        const kinds = await kindsIn(current.run(runId, tenant));
        const reading = release1.inspect(old.run(runId, tenant));
        if (kinds.some((kind) => !RELEASE_1_KINDS.includes(kind))) {
          await expect(reading, runId).rejects.toMatchObject({ code: "format-too-new" });
          continue;
        }
        const { head, status } = await today.inspect(current.run(runId, tenant));
        expect(await reading, runId).toMatchObject({ head, status });
        expect(await release1.verifyExport(exported, { expectHead: head, authenticator })).toMatchObject({
          valid: true,
        });
      }
    });

    test("neither starts a call in a run that has a kind of node from a later release", async () => {
      const store = await emptyStore();
      const workers = [workerOf(release1, store), workerOf(today, store)];
      for (const worker of workers) await worker.pay("later", ORDERS.paid);
      const { head } = await today.inspect(workers[1].run("later"));
      let next = 0;
      for await (const { position } of store.journal.read("run/acme/later", 0)) next = position + 1;
      const node = JSON.stringify({ prev: head, at: Date.now(), kind: "FROM_THE_FUTURE" });
      expect(await store.journal.append("run/acme/later", next, `nonce\n${node}`, false)).toBe("appended");

      for (const worker of workers) {
        await expect(worker.pay("later", ORDERS.crashed)).rejects.toMatchObject({ code: "format-too-new" });
      }
      expect(workers.flatMap(({ paid }) => paid)).toEqual([ORDERS.paid]);
    });
  });
}

async function kindsIn(trajectory) {
  const kinds = [];
  for await (const { kind } of today.readHistory(trajectory)) kinds.push(kind);
  return kinds;
}
