import { randomUUID } from "node:crypto";
import { callContext } from "@onceward/ai-sdk";
import { guardSettings, transactionalTool } from "@onceward/store-postgres";
import { available, startPostgres } from "@onceward-dev/services";
import pg from "pg";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { newJob, PAY } from "./job.ts";

describe.skipIf(!(await available("postgres-service")))("a transactional tool", () => {
  let server: Awaited<ReturnType<typeof startPostgres>>;
  let pool: pg.Pool;
  beforeAll(async () => {
    server = await startPostgres();
    pool = new pg.Pool({ connectionString: server.url });
  }, 180_000);
  afterAll(async () => {
    await pool?.end();
    await server?.stop();
  });

  test.each([
    ["before its commit", false],
    ["after its commit", true],
  ])("that loses its connection %s pays once, and the agent goes on by itself", async (_, hasCommitted) => {
    const table = `payments_${randomUUID().slice(0, 8)}`;
    await pool.query(`CREATE TABLE ${table} (cents int)`);
    const credit = transactionalTool(pool, {
      name: "pay",
      async execute(client, { cents }) {
        await client.query(`INSERT INTO ${table} VALUES ($1)`, [cents]);
        return { credited: cents };
      },
    });
    async function execute(args) {
      const context = callContext();
      if (context.fence > 1) return credit.execute(args, context);
      if (hasCommitted) await credit.execute(args, context);
      throw new Error("socket hang up");
    }

    const job = await newJob([PAY, "Paid."], { stream: hasCommitted });
    const { text, outputs } = await job.ask({
      tools: { pay: { ...job.pay, execute } },
      settings: { pay: guardSettings(credit) },
    });
    expect([text, outputs]).toEqual(["Paid.", [{ credited: 500 }]]);
    expect((await pool.query(`SELECT cents FROM ${table}`)).rows).toEqual([{ cents: 500 }]);
  });
});
