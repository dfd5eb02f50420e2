import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { afterEach, beforeEach, expect, onTestFinished, test } from "vitest";

let folder: string;

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "demo test "));
});
afterEach(() => rmSync(folder, { recursive: true }));

function startDemo(env = {}, ...flags) {
  const bin = join(import.meta.dirname, "../bin/onceward.js");
  return spawn(process.execPath, [bin, "demo", ...flags], {
    cwd: folder,
    env: { ...process.env, TMPDIR: folder, ...env },
  });
}

// The agents share the demo's output, so its end also shows that none of them is left.
async function runDemo(env = {}) {
  const demo = startDemo(env);
  const [stdout, stderr, [code]] = await Promise.all([text(demo.stdout), text(demo.stderr), once(demo, "exit")]);
  return { stdout, stderr, code };
}

test("pays twice without Onceward and once with it, and leaves nothing behind", async () => {
  const { stdout, stderr, code } = await runDemo();
  expect(code, stderr).toBe(0);
  expect(stdout.match(/(?<=Ledger: ).*/g)).toEqual([
    "2 payments ($40 + $40)",
    "1 payment ($40)",
    "0 payments ($0)",
    "1 payment ($900)",
  ]);
  expect(stdout).toMatch(/BLOCKED_NEEDS_GATE.*blocked.*blocked.*READY.*approval-rejected.*conflict/s);
  expect(new Set(stdout.match(/pid \d+/g)).size).toBe(6);
  expect(readdirSync(folder)).toEqual([]);
});

test("fails when the ledger shows a payment too many", async () => {
  const sendsTwice = "const once = fetch; globalThis.fetch = (...args) => once(...args).then(() => once(...args));";
  const { stdout, stderr, code } = await runDemo({
    NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(sendsTwice)}`,
  });
  expect(code).toBe(1);
  expect(stdout).toContain("Ledger: 3 payments");
  expect(stderr).toContain("The ledger should show 2 payments");
  expect(readdirSync(folder)).toEqual([]);
});

test("Ctrl-C ends the agents and removes the folder", async () => {
  const demo = startDemo();
  const closed = once(demo, "close");
  for await (const line of createInterface(demo.stdout)) {
    if (!line.includes("lease to lapse")) continue;
    expect(readdirSync(folder)).toHaveLength(1);
    demo.kill("SIGINT");
  }
  expect(await closed).toEqual([130, null]);
  expect(readdirSync(folder)).toEqual([]);
});

test("with --console, an approval there pays the waiting refund, and Ctrl-C removes the store", async () => {
  const demo = startDemo({}, "--console");
  onTestFinished(() => void demo.kill());
  const closed = once(demo, "close");
  const ledgers = [];
  for await (const line of createInterface(demo.stdout)) {
    const [, origin, token] = /(http:.*)\/#token=(.*)/.exec(line) ?? [];
    if (origin) {
      const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
      const call = { tenant: "default", runId: "ticket-4", toolCallId: "call_1" };
      const details = await fetch(`${origin}/api/call?${new URLSearchParams(call)}`, { headers });
      const digest = /"actionDigest":"(\w+)"/.exec(await details.text())?.[1];
      const body = JSON.stringify({ ...call, digest });
      expect((await fetch(`${origin}/api/approve`, { method: "POST", headers, body })).status).toBe(200);
    }
    if (line.includes("Ledger:") && ledgers.push(line.trim()) === 5) demo.kill("SIGINT");
  }
  expect(ledgers.at(-1)).toBe("Ledger: 1 payment ($250)");
  expect(await closed).toEqual([130, null]);
  expect(readdirSync(folder)).toEqual([]);
});
