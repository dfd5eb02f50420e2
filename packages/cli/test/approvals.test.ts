import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inspectCall } from "@onceward/core";
import { describe, expect, test } from "vitest";
import { BIN, environment, json, onceward } from "./command.ts";
import { refusal } from "./refusal.ts";
import { scratchFolder } from "./scratch-folder.ts";
import { openShop, writeKeys } from "./shop.ts";

const scratch = scratchFolder();
const BIG = { cents: 20_000 };

async function awaiting(args = BIG) {
  const shop = openShop(scratch);
  const { request } = await shop.ask("r", "c", args);
  const env = { ...shop.env, ONCEWARD_KEY: shop.lead.file };
  const decide = (verb, ...flags) => onceward([verb, "r", "c", ...flags], { env });
  const status = async () => (await inspectCall(shop.open("r"), "c")).status;
  return { shop, env, request, decide, status };
}

test("off a terminal nothing is signed without the digest that was reviewed", async () => {
  const { shop, request, decide, status } = await awaiting();
  expect(await decide("approve")).toEqual(refusal(2, new RegExp(`${request.actionDigest}.*no terminal`, "s")));
  expect(await decide("approve", "--digest", "0".repeat(64))).toEqual(refusal(1, /not the one that you reviewed/));
  expect(await status()).toBe("awaiting-approval");

  expect((await decide("approve", "--digest", request.actionDigest)).stdout).toMatch(/Approved by finance-lead/);
  const waiting = await onceward(["pending", "--exit-code"], shop);
  expect(waiting).toMatchObject({ code: 0, stdout: expect.stringMatching(/Waiting for a worker/) });
  expect(await decide("deny", "--yes")).toEqual(refusal(1, /finance-lead has already decided to approve/));
});

// The flags are those of util-linux's `script`, which lends the command a terminal.
test.runIf(process.platform === "linux").each([
  ["yes\r", 0, "approved"],
  ["\r", 1, "awaiting-approval"],
  ["\x03", 1, "awaiting-approval"],
])("on a terminal, typing %j ends with %i and leaves the call %s", async (typed, code, expected) => {
  const { env, status } = await awaiting();
  const terminal = spawn("script", ["-qec", 'exec "$NODE" "$BIN" approve r c', "/dev/null"], {
    env: environment({ ...env, NODE: process.execPath, BIN }),
  });
  let screen = "";
  terminal.stdout.on("data", (chunk) => {
    const wasAsked = screen.includes("Type yes");
    screen += chunk;
    if (!wasAsked && screen.includes("Type yes")) terminal.stdin.write(typed);
  });
  expect((await once(terminal, "close"))[0]).toBe(code);
  expect(screen).toContain('"cents": 20000');
  expect(await status()).toBe(expected);
});

test("a denial reaches the agent with its reason", async () => {
  const { shop, decide } = await awaiting();
  await decide("deny", "--yes", "--reason", "Already refunded");
  expect(await shop.ask("r", "c", BIG)).toMatchObject({
    status: "denied",
    reason: expect.stringMatching(/Already refunded/),
  });
});

test("the approver sees the arguments whole, with nothing hidden", async () => {
  const args = { ...BIG, note: `\x1b[2J\x9b\u202e\u200b\u{e0041}${"x".repeat(200_000)}end` };
  const { stderr } = await (await awaiting(args)).decide("approve");
  expect(stderr).toMatch(/^[\n -~]*$/);
  expect(JSON.parse(stderr.slice(stderr.indexOf("{"), stderr.indexOf("\n}") + 2))).toEqual(args);
});

test("a key that the workers lack is refused up front with --approvers, and otherwise explained once voided", async () => {
  const { shop, decide } = await awaiting();
  const { file } = writeKeys(join(shop.folder, "old"), "finance-lead");
  expect(await decide("approve", "--yes", "--key", file, "--approvers", shop.folder)).toEqual(
    refusal(2, /another key/),
  );

  expect((await decide("approve", "--yes", "--key", file)).stderr).toMatch(/will void the approval/);
  await shop.ask("r", "c", BIG);
  expect(shop.effects).toEqual([]);
  expect((await onceward(["pending"], shop)).stdout).toMatch(/Voided .*does not match the key of "finance-lead"/);
});

test("an actor whom policy did not name, and a request that has expired, are refused", async () => {
  const { shop, env, decide } = await awaiting();
  expect(await decide("approve", "--yes", "--actor", "intern")).toEqual(refusal(1, /only from finance-lead/));
  await shop.ago(25 * 3_600_000, () => shop.ask("old", "c", BIG));
  expect(await onceward(["approve", "old", "c", "--yes"], { env })).toEqual(refusal(1, /has expired/));
});

describe("key files", () => {
  test("keygen keeps the private key private, and overwrites nothing", async () => {
    const { privateKey } = await json(["keygen", "on-call", "--dir", join(scratch, "keys")]);
    const pem = readFileSync(privateKey, "utf8");
    expect(statSync(privateKey).mode & 0o777).toBe(0o600);
    expect(await onceward(["keygen", "on-call", "--dir", join(scratch, "keys")])).toEqual(refusal(2, /exists/));
    expect(readFileSync(privateKey, "utf8")).toBe(pem);
    expect(await onceward(["keygen", "../on-call"], { cwd: join(scratch, "keys") })).toEqual(refusal(2, /two files/));
  });

  test("a byte-order mark and CRLF change nothing", async () => {
    const { shop, decide } = await awaiting();
    for (const file of [shop.lead.file, shop.lead.pub]) {
      writeFileSync(file, `\ufeff${readFileSync(file, "utf8").replaceAll("\n", "\r\n")}`);
    }
    expect((await decide("approve", "--yes", "--approvers", shop.folder)).code).toBe(0);
  });

  test("the wrong file is named as such, and a key in place of a path is never echoed", async () => {
    const { shop, decide } = await awaiting();
    const pem = readFileSync(shop.lead.file, "utf8");
    expect(await decide("approve", "--key", shop.lead.pub)).toEqual(refusal(2, /is a public key/));
    const pasted = await onceward(["approve", "r", "c"], { env: { ...shop.env, ONCEWARD_KEY: pem } });
    expect(pasted).toEqual(refusal(2, /not the key itself/));
    expect(pasted.stderr).not.toContain(pem.split("\n")[1]);
  });
});
