import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { createRuntime, openTrajectory, resolveCall } from "@onceward/core";
import { sqliteStore } from "@onceward/store-sqlite";
import { afterEach, beforeEach, expect, test } from "vitest";

const tsx = pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href;
let folder: string;

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "plain-functions-"));
});
afterEach(() => rmSync(folder, { recursive: true }));

const emails = () => readFileSync(join(folder, "outbox.txt"), "utf8").trimEnd().split("\n");

function start(replyMs: number) {
  return spawn(process.execPath, ["--import", tsx, join(import.meta.dirname, "../welcome.ts")], {
    cwd: folder,
    env: { ...process.env, REPLY_MS: String(replyMs) },
    stdio: ["ignore", "pipe", "inherit"],
  });
}

async function run() {
  const child = start(0);
  const [output, [code]] = await Promise.all([text(child.stdout), once(child, "exit")]);
  return { output, code };
}

test("a second run sends nothing, and gets the first run's result and observation", async () => {
  const first = await run();
  const second = await run();
  expect(second).toEqual({ code: 0, output: expect.stringMatching(/^Message \S+ is committed as [\da-f]{64}\.\n$/) });
  expect(first).toEqual({ code: 0, output: `Sent an email to customer@example.com.\n${second.output}` });
  expect(emails()).toHaveLength(1);
});

test("a SIGKILL after the send blocks the run until it is resolved, and nothing is sent again", async () => {
  const child = start(100_000);
  await once(child.stdout, "data");
  child.kill("SIGKILL");
  await once(child, "exit");

  const blocked = await run();
  expect(blocked).toEqual({ code: 1, output: expect.stringContaining("BLOCKED_NEEDS_GATE") });

  const [attempt] = JSON.parse(blocked.output.slice(blocked.output.indexOf("[")));
  const [messageId] = emails()[0].split(" ");
  const store = sqliteStore({ path: join(folder, "agent.db") });
  const trajectory = openTrajectory(createRuntime({ store }), attempt.runId);
  await resolveCall(trajectory, attempt, { status: "applied", actor: "on-call", result: { messageId } });
  await store.close();

  expect(await run()).toEqual({ code: 0, output: expect.stringContaining(`Message ${messageId} is committed`) });
  expect(emails()).toHaveLength(1);
});
