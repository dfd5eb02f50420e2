import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { callTool, inspect, recover } from "@onceward/core";
import pg from "pg";
import { afterAll, describe, test, vi } from "vitest";
import { schemaSql } from "../src/index.ts";
import { bankSql, creditTool, runOn } from "./bank.ts";
import { newName, newPool, postgres } from "./server.ts";

const WORKER = fileURLToPath(new URL("./credit-worker.ts", import.meta.url));
const PATIENCE = { timeout: 90_000, interval: 100 };
const FENCED = "OW003";

/** Where the first worker is struck, and which attempt's row must be the one that stays. */
const MOMENTS = [
  { moment: "before BEGIN", before: "DECLARE", kept: 2 },
  { moment: "while it holds a lock", after: "UPDATE", locks: true, idleTimeoutMs: 5_000, kept: 2 },
  { moment: "before COMMIT", before: ".prove(", kept: 2, commitsLate: true },
  { moment: "during COMMIT", during: true, kept: 1 },
  { moment: "after COMMIT", after: ".prove(", kept: 1 },
];
const CASES = ["SIGKILL", "SIGSTOP"].flatMap((signal, turn) =>
  MOMENTS.map((each, index) => ({ signal, ...each, journal: (index + turn) % 2 ? "SQLite" : "PostgreSQL" })),
);

describe.skipIf(!postgres)("a transactional tool leaves one row and a ready run, with nobody asked", () => {
  const pool = newPool({ max: 12 });
  const folder = mkdtempSync(join(tmpdir(), "onceward-transactional-"));
  afterAll(() => rmSync(folder, { recursive: true }));

  /** Makes every commit of a credit wait, until `release`. */
  async function holdCommits(schema: string) {
    const lock = `hashtext('${schema}')`;
    await pool.query(`CREATE FUNCTION ${schema}.wait() RETURNS trigger LANGUAGE plpgsql AS
        $$ BEGIN PERFORM pg_advisory_xact_lock_shared(${lock}); RETURN NULL; END $$;
      CREATE CONSTRAINT TRIGGER slow AFTER INSERT ON ${schema}.credits INITIALLY DEFERRED
        FOR EACH ROW EXECUTE FUNCTION ${schema}.wait()`);
    const holder = new pg.Client(postgres.url);
    await holder.connect();
    await holder.query(`SELECT pg_advisory_lock(${lock})`);
    return () => holder.end();
  }

  async function isWaiting(schema: string, call: string) {
    const sql = "SELECT FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND position($1 IN query) > 0";
    return (await pool.query(sql, [`"${schema}".${call}(`])).rowCount > 0;
  }

  test.concurrent.for(CASES)("$signal $moment, with the journal on $journal", async (settings, context) => {
    const { expect } = context;
    const schema = newName();
    const path = settings.journal === "SQLite" ? join(folder, `${schema}.db`) : undefined;
    const job = { idleTimeoutMs: 600_000, ...settings, schema, path, url: postgres.url, leaseMs: 4_000 };
    // Made here, or the worker would be struck by the SQL that makes them.
    await pool.query(`${bankSql(schema)}; ${schemaSql({ schema })}`);
    const releaseCommit = job.during ? await holdCommits(schema) : undefined;
    context.onTestFinished(() => releaseCommit?.());

    const worker = spawn(process.execPath, ["--import", "tsx", WORKER, JSON.stringify(job)], {
      stdio: ["ignore", "pipe", "inherit"],
    });
    const closed = once(worker, "close");
    context.onTestFinished(() => void worker.kill("SIGKILL"));
    const reports = [];
    createInterface(worker.stdout).on("line", (line) => reports.push(JSON.parse(line)));
    await vi.waitUntil(() => (job.during ? isWaiting(schema, "prove") : reports.length > 0), PATIENCE);
    if (job.during) worker.kill(job.signal);

    const { store, runtime, run } = runOn(pool, { schema, path });
    context.onTestFinished(() => store.close());
    const credit = creditTool(pool, { ...job, idleTimeoutMs: undefined });
    await vi.waitUntil(async () => (await inspect(run)).status === "BLOCKED_NEEDS_GATE", PATIENCE);
    // After a kill the agent asks again, under a new call id. After a freeze a sweep finds the call.
    const rescue =
      job.signal === "SIGKILL" ? callTool(run, credit, { cents: 500 }) : recover(runtime, { tools: [credit] });
    if (releaseCommit) {
      await vi.waitUntil(() => isWaiting(schema, "fence"), PATIENCE);
      await releaseCommit();
    }
    const result = { cents: 500, attempt: job.kept };
    expect(await rescue).toMatchObject(job.signal === "SIGKILL" ? { status: "succeeded", result } : { failures: [] });
    expect((await inspect(run)).status).toBe("READY");

    worker.kill("SIGCONT");
    await closed;
    if (job.signal === "SIGSTOP") expect(reports.at(-1).outcome).toMatchObject({ status: "succeeded", result });
    if (job.signal === "SIGSTOP" && job.commitsLate) {
      // The worker cannot know that it slept, so only the fence stands between it and a second row.
      expect(reports).toContainEqual({ refused: FENCED });
    }
    expect((await pool.query(`SELECT * FROM ${schema}.credits`)).rows).toEqual([result]);
    expect((await pool.query(`SELECT * FROM ${schema}.account`)).rows).toEqual([{ balance: job.locks ? 500 : 0 }]);
    expect(await inspect(run)).toMatchObject({ status: "READY", receipts: [{ status: "succeeded" }] });
    expect(await callTool(run, credit, { cents: 500 })).toMatchObject({ result, replayed: true });
  });
});
