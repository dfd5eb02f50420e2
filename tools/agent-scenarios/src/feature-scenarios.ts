import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inspect, isOncewardError, policy, undoRun } from "@onceward/core";
import { guardSettings, transactionalTool } from "@onceward/store-postgres";
import { available, startPostgres } from "@onceward-dev/services";
import pg from "pg";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { scriptedRun } from "./differential/scripted-run.ts";

const hasPostgres = await available("postgres-service");
const schema = z.object({ cents: z.int().positive() });
const deciding = (verdict) => policy("shop", "1.0.0", () => ({ decision: "require-approval", ...verdict }));

/** Core's features as an agent meets them. The driver is the one that `describeFramework` takes. */
export function featureScenarios(driver) {
  let pool: pg.Pool;
  beforeAll(async () => {
    if (!hasPostgres) return;
    const { url, stop } = await startPostgres();
    pool = new pg.Pool({ connectionString: url });
    return () => pool.end().finally(stop);
  }, 180_000);

  describe.each([false, true])("streamed: %s", (stream) => {
    /** An agent whose model pays each of `amounts` in turn, as `call_<index>`, and then says what it last saw. */
    async function payer(amounts, { execute, settings, policy } = {}) {
      const run = await scriptedRun([], { policy });
      const folder = mkdtempSync(join(tmpdir(), "onceward-feature-"));
      onTestFinished(() => rmSync(folder, { recursive: true }));
      const paid = [];
      const pay = ({ cents }) => ({ ref: String(paid.push(cents)), at: new Date(0) });
      const tools = [{ name: "pay", schema, execute: execute ?? pay }];
      const options = { settings: { pay: settings ?? {} } };
      const think = ({ length, [length - 1]: last }) =>
        length < amounts.length
          ? { calls: [{ id: `call_${length}`, name: "pay", args: { cents: amounts[length] } }] }
          : { text: last.text };
      const converse = (job) =>
        driver.converse({
          job: { folder, stream, say: "Pay.", ...job },
          tools,
          options,
          trajectory: run.trajectory,
          think,
        });
      const haltOf = (error) => {
        const reason = [error, error.error, error.cause].find((each) => isOncewardError(each));
        return reason ? { halted: reason.code, message: reason.message } : Promise.reject(error);
      };
      const recoveryTools = driver.recoveryTools({ tools: driver.nativeTools(tools), ...options });
      return { ...run, paid, recoveryTools, ask: (job) => converse(job).catch(haltOf) };
    }

    test("with repeatWhenSeen, on, off, on ends as on, and a replay repeats none", async () => {
      const { ask, paid } = await payer([1, 2, 1], { settings: { repeatWhenSeen: true } });
      for (const _run of ["first", "replay"]) await ask();
      expect(paid).toEqual([1, 2, 1]);
    });

    test("a call stays paused until its quorum is full", async () => {
      const { ask, sign, paid } = await payer([900], { policy: deciding({ approvers: [["lead"], ["finance"]] }) });
      const { state } = await ask();
      await sign("call_0", { actor: "finance" });
      expect([(await ask()).paused, paid]).toEqual([["call_0"], []]);
      await sign("call_0");
      await ask({ state, approve: ["call_0"] });
      expect(paid).toEqual([900]);
    });

    test("an edited call runs as edited, the model is told, and one that insists is not paid twice", async () => {
      const { ask, sign, paid } = await payer([900, 900], { policy: deciding({ editable: ["cents"] }) });
      const { state } = await ask();
      await sign("call_0", { args: { cents: 400 } });
      const { text } = await ask({ state, approve: ["call_0"] });
      expect([text, paid]).toEqual([expect.stringMatching(/not repeated.*"cents":400/s), [400]]);
    });

    test("an edit that the tool's schema refuses runs nothing", async () => {
      const { ask, sign, paid } = await payer([900], { policy: deciding({ editable: ["cents"] }) });
      const { state } = await ask();
      await sign("call_0", { args: { cents: -1 } });
      expect([(await ask({ state, approve: ["call_0"] })).text, paid]).toEqual([expect.stringMatching(/error/i), []]);
    });

    test("a call over its budget waits for a person, and runs once signed", async () => {
      const budgeted = policy("shop", "1.0.0", ({ args }) => ({
        decision: "allow",
        budgets: [{ name: "payments", amount: args.cents, limit: 1_000, windowMs: 3_600_000 }],
        overBudget: "require-approval",
      }));
      const { ask, sign, paid } = await payer([600, 700], { policy: budgeted });
      await ask();
      expect([(await ask()).paused, paid]).toEqual([["call_1"], [600]]);
      await sign("call_1");
      await ask();
      expect(paid).toEqual([600, 700]);
    });

    test("an undo gets the call's own values, and a replay that meets the undone call does not go on", async () => {
      const undone = [];
      const settings = { undo: { execute: ({ args, result }) => void undone.push([args, result]) } };
      const { ask, paid, trajectory, recoveryTools } = await payer([600, 700], { settings });
      await ask();
      const request = { id: "mistake", actor: "lead", tools: recoveryTools, toolCallIds: ["call_0"] };
      expect((await undoRun(trajectory, request)).status).toBe("undone");
      expect(undone).toEqual([[{ cents: 600 }, { ref: "1", at: new Date(0) }]]);
      const replay = await ask();
      expect([replay.text, JSON.stringify(replay.outcome ?? replay.message), paid]).toEqual([
        undefined,
        expect.stringContaining("undone"),
        [600, 700],
      ]);
    });

    describe.skipIf(!hasPostgres)("a transactional tool", () => {
      test.each(["before", "after"])(
        "that loses its connection %s its commit pays once, with no halt",
        async (when) => {
          const table = `paid_${when}_${stream}_${process.pid}`;
          await pool.query(`CREATE TABLE ${table} (cents int)`);
          const insert = (client, { cents }) =>
            client.query(`INSERT INTO ${table} VALUES ($1)`, [cents]).then(() => "paid");
          const credit = transactionalTool(pool, { name: "pay", execute: insert });
          let tries = 0;
          async function execute(args) {
            const isLost = tries++ === 0;
            const result = isLost && when === "before" ? undefined : await credit.execute(args, driver.callContext());
            return isLost ? Promise.reject(new Error("Connection terminated")) : result;
          }
          const { ask, trajectory } = await payer([500], { execute, settings: guardSettings(credit) });
          expect((await ask()).text).toBe("paid");
          expect((await pool.query(`SELECT cents FROM ${table}`)).rows).toEqual([{ cents: 500 }]);
          expect((await inspect(trajectory)).status).toBe("READY");
        },
      );
    });
  });
}
