import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { inspectCall, signApproval, submitApproval } from "@onceward/core";
import { expect, onTestFinished, test, vi } from "vitest";
import { BIN, environment, onceward } from "./command.ts";
import { scratchFolder } from "./scratch-folder.ts";
import { openShop } from "./shop.ts";

const scratch = scratchFolder();
const SECRET = `whsec_${Buffer.from("a secret that is only for tests!").toString("base64")}`;
const linesOf = ({ stdout }) =>
  stdout
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** Its tool says that it has begun, and ends when a file named `go` exists. It keeps a timer, as a real pool would. */
function writeTools(folder) {
  const path = join(folder, "my tools.mjs");
  const core = new URL("../node_modules/@onceward/core/dist/index.js", import.meta.url);
  writeFileSync(
    path,
    `import { appendFileSync, existsSync } from "node:fs";
    import { setTimeout as sleep } from "node:timers/promises";
    import * as core from ${JSON.stringify(core)};
    setInterval(() => {}, 1000);
    export const policy = core.policy("shop.refunds", "1.0.0", () => ({ decision: "require-approval", approvers: ["finance-lead"] }));
    export const tools = [core.defineTool({ name: "refund", effect: "NON_IDEMPOTENT_WRITE", async execute({ cents }) {
      appendFileSync(new URL("effects", import.meta.url), cents + "\\n");
      while (!existsSync(new URL("go", import.meta.url))) await sleep(20);
    } })];`,
  );
  return path;
}

test("without tools it only tells, and other commands mark the outbox of a watched store", async () => {
  const shop = openShop(scratch);
  const pass = async () => linesOf(await onceward(["watch", "--once", "--json"], shop));
  await shop.ask("r1", "c1", { cents: 50_000 });
  expect(await pass()).toMatchObject([{ type: "approval-needed", runId: "r1" }]);
  // No worker sees this call wait, and its agent marks nothing.
  await shop.ask("r2", "c1", { cents: 50_000 });
  expect(await onceward(["cancel", "r2", "c1", "--actor", "ann"], shop)).toMatchObject({ code: 0 });
  expect(await pass()).toMatchObject([{ type: "settled", runId: "r2", status: "cancelled" }]);
});

test("with tools it starts an approved call, and SIGTERM waits for that call but starts no other", async () => {
  const shop = openShop(scratch);
  for (const cents of [50_000, 60_000]) {
    const { request } = await shop.ask("r1", `c${cents}`, { cents });
    const decision = signApproval(request, {
      decision: "approve",
      actor: "finance-lead",
      privateKey: shop.lead.privateKey,
    });
    await submitApproval(shop.open("r1"), decision);
  }
  const flags = ["watch", "--tools", writeTools(shop.folder), "--approvers", shop.lead.pub, "--json"];
  const child = spawn(process.execPath, [BIN, ...flags], { env: environment(shop.env) });
  onTestFinished(() => child.kill("SIGKILL"));
  let stderr = "";
  child.stderr.on("data", (chunk) => {
    stderr += chunk;
  });
  const patience = { timeout: 120_000 };
  await vi.waitFor(() => expect(existsSync(join(shop.folder, "effects"))).toBe(true), patience);
  child.kill("SIGTERM");
  await vi.waitFor(() => expect(stderr).toContain("Stopping"), patience);
  writeFileSync(join(shop.folder, "go"), "");
  expect(await once(child, "exit")).toEqual([0, null]);
  expect(await inspectCall(shop.open("r1"), "c50000")).toMatchObject({ status: "succeeded" });
  expect(await inspectCall(shop.open("r1"), "c60000")).toMatchObject({ status: "approved" });

  const next = await onceward([...flags, "--once"], shop);
  expect(linesOf(next).map(({ type, status }) => `${type} ${status}`)).toEqual(Array(2).fill("settled succeeded"));
  expect(readFileSync(join(shop.folder, "effects"), "utf8")).toBe("50000\n60000\n");
});

test("it posts to a webhook and to Slack, and a pass that fails says so without a URL", async () => {
  const shop = openShop(scratch);
  const bodies = {};
  const server = createServer(async (request, response) => {
    bodies[request.url] = await text(request);
    response.writeHead(request.url.includes("slack") ? 500 : 200).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  const base = `http://127.0.0.1:${server.address().port}`;
  const secretFile = join(shop.folder, "secret.txt");
  writeFileSync(secretFile, `\ufeff${SECRET}\r\n`);
  await shop.ask("r1", "c1", { cents: 50_000 });

  const flags = [
    "--webhook",
    `${base}/hook`,
    "--webhook-secret-file",
    secretFile,
    "--console-url",
    "https://ops.example/",
  ];
  const env = { ...shop.env, ONCEWARD_SLACK_URL: `${base}/slack-token` };
  const { code, stdout, stderr } = await onceward(["watch", "--once", "--include-args", ...flags], { env });
  expect(JSON.parse(bodies["/hook"]).data).toMatchObject({ type: "approval-needed", args: { cents: 50_000 } });
  expect(bodies["/slack-token"]).toContain("https://ops.example/?tenant=default");
  expect([code, stdout]).toEqual([3, ""]);
  expect(stderr).toMatch(/delivery-failed.*answered 500/);
  expect(stderr).not.toMatch(/127\.0|token/);
});

test("wrong settings are refused, and no URL is quoted", async () => {
  const shop = openShop(scratch);
  const noPolicy = join(shop.folder, "tools.mjs");
  writeFileSync(noPolicy, "setInterval(() => {}, 1000); export const tools = [];");
  for (const [flags, message] of [
    [["--tools", noPolicy], "must export `tools` and `policy`"],
    [["--tools", "missing.mjs"], "missing.mjs failed"],
    [["--webhook", "http://127.0.0.1/token"], "ONCEWARD_WEBHOOK_SECRET"],
    [["--slack", "127.0.0.1/token"], "http or https URL"],
    [["--slak=http://127.0.0.1/token"], "unknown option"],
  ]) {
    const { code, stderr } = await onceward(["watch", "--once", ...flags], shop);
    expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
    expect(stderr).not.toContain("token");
  }
});
