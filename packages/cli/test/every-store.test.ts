import { randomBytes, randomUUID } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { DynamoDBClient } from "@aws-sdk/client-dynamodb";
import { createTable } from "@onceward/store-dynamodb";
import { available, startDynamo, startPostgres, startRedis } from "@onceward-dev/services";
import { expect, onTestFinished, test } from "vitest";
import { inShell, json, onceward, run } from "./command.ts";
import { scratchFolder } from "./scratch-folder.ts";

const AGENT = fileURLToPath(new URL("./agent.ts", import.meta.url));
const scratch = scratchFolder();

async function nightOnCall(name, backend, storeEnv, keys?) {
  const folder = join(scratch, name);
  const ledger = join(folder, "ledger");
  const env = { ...storeEnv, ONCEWARD_TENANT: "acme" };
  const files = await json(["keygen", "finance-lead", "--dir", folder]);
  const agent = (toolCallId, cents, crashes?) => {
    const job = { backend, keys, ledger, publicKey: files.publicKey, toolCallId, cents, crashes };
    return run(process.execPath, ["--import", "tsx", AGENT, JSON.stringify(job)]);
  };
  const outcome = async (...job) => JSON.parse((await agent(...job)).stdout);

  expect((await agent("c1", 500, true)).signal).toBe("SIGKILL");
  expect((await outcome("c2", 20_000)).status).toBe("blocked");
  const [unknown] = (await json(["pending"], { env })).items;
  expect(unknown).toMatchObject({ kind: "unknown", runId: "ticket-42", toolCallId: "c1", preview: '{"cents":500}' });

  const told = async () => {
    const { stdout } = await onceward(["watch", "--once", "--json"], { env });
    return stdout
      .split("\n")
      .flatMap((line) => (line ? `${JSON.parse(line).type} ${JSON.parse(line).toolCallId}` : []));
  };
  expect(await told()).toEqual(["unknown c1"]);

  const early = await inShell(unknown.command.replace("STATUS", "not-applied"), { env });
  expect(early).toMatchObject({ code: 1, stderr: expect.stringContaining(new Date(unknown.settlesAt).toISOString()) });
  const answer = `applied --result '{"refundId":"re_found"}' --actor on-call`;
  expect((await inShell(unknown.command.replace("STATUS", answer), { env })).code).toBe(0);
  expect(await outcome("c3", 500)).toMatchObject({ status: "succeeded", result: { refundId: "re_found" } });

  const { request } = await outcome("c2", 20_000);
  const signing = ["--key", files.privateKey, "--approvers", folder, "--digest", request.actionDigest];
  expect((await onceward(["approve", "ticket-42", "c2", ...signing], { env })).code).toBe(0);
  expect((await outcome("c2", 20_000)).status).toBe("succeeded");
  expect(readFileSync(ledger, "utf8")).toBe("500\n20000\n");

  expect((await told()).sort()).toEqual(["settled c1", "settled c2"]);

  const { head, status, calls } = await json(["show", "ticket-42"], { env });
  expect(status).toBe("READY");
  expect(calls[0].moments.map(({ kind }) => kind).slice(2)).toEqual(["START", "SILENT", "RESOLUTION", "DUPLICATE"]);
  const exported = join(folder, "run.jsonl");
  writeFileSync(exported, (await onceward(["export", "ticket-42"], { env })).stdout);
  expect(await json(["verify", exported, "--expect-head", head, "--approvers", files.publicKey])).toMatchObject({
    valid: true,
    payloads: { omitted: 0 },
    approvals: { verified: 1 },
  });
  const { findings } = await json(["doctor"], { env });
  expect(findings.at(-1)).toMatchObject({ check: "runs", status: "ok" });
}

test("a crash is found, resolved, followed by an approval and audited, on encrypted SQLite", async () => {
  const path = join(scratch, "agent.db");
  const key = randomBytes(32).toString("base64");
  await nightOnCall("sqlite", { path }, { ONCEWARD_STORE: path, ONCEWARD_ENCRYPTION_KEYS: `k1:${key}` }, [
    { id: "k1", key },
  ]);
});

test.skipIf(!(await available("postgres-service")))("the same on PostgreSQL", async () => {
  const { url, stop } = await startPostgres();
  onTestFinished(() => stop());
  const schema = randomUUID();
  await nightOnCall("postgres", { url, schema }, { ONCEWARD_STORE: `${url}?schema=${schema}` });
});

test.skipIf(!(await available("redis-service")))("the same on Redis", async () => {
  const { url, stop } = await startRedis();
  onTestFinished(() => stop());
  const prefix = randomUUID();
  await nightOnCall("redis", { url, prefix }, { ONCEWARD_STORE: `${url}?prefix=${prefix}` });
});

test.skipIf(!(await available("dynamodb-service")))("the same on DynamoDB", async () => {
  const { clientConfig, stop } = await startDynamo();
  onTestFinished(() => stop());
  const table = `Runs_${randomUUID()}`;
  const client = new DynamoDBClient(clientConfig);
  await createTable({ client, table }).finally(() => client.destroy());
  const env = {
    ONCEWARD_STORE: `dynamodb://${table}?region=${clientConfig.region}`,
    AWS_ENDPOINT_URL: clientConfig.endpoint,
    AWS_ACCESS_KEY_ID: clientConfig.credentials.accessKeyId,
    AWS_SECRET_ACCESS_KEY: clientConfig.credentials.secretAccessKey,
    AWS_DEFAULTS_MODE: "standard",
  };
  await nightOnCall("dynamodb", { table, clientConfig }, env);
});
