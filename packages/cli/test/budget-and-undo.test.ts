import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { defineTool, inspectUndo, recover } from "@onceward/core";
import { expect, test } from "vitest";
import { BIN, environment, json, onceward } from "./command.ts";
import { refusal } from "./refusal.ts";
import { scratchFolder } from "./scratch-folder.ts";
import { openShop } from "./shop.ts";

const scratch = scratchFolder();

test("budget shows what counts, and when it is freed", async () => {
  const shop = openShop(scratch);
  for (const cents of [1_200, 300])
    await shop.ask("r", `c${cents}`, { customer: "c-17", cents }, { name: "goodwill_credit" });
  const { stdout } = await onceward(["budget", "goodwill/c-17"], shop);
  expect(stdout).toMatch(
    /^goodwill\/c-17 has spent 1,500 of 5,000\.\n[\s\S]*1,200 +r +c1200 +\d{4}-.*\(in (23 h|1 d)\)/,
  );
  expect(await json(["budget", "goodwill/c-17", "--tenant", "other"], shop)).toEqual({
    name: "goodwill/c-17",
    spent: 0,
    calls: [],
  });
});

async function shopWithWrites() {
  const shop = openShop(scratch);
  await shop.ask("r", "paid", { cents: 5 });
  await shop.ask("r", "told", { cents: 0 }, { name: "mail" });
  await shop.ask("r", "large", { cents: 20_000 });
  return shop;
}

test("undo shows what will be undone, kept and cancelled, and records nothing unconfirmed", async () => {
  const shop = await shopWithWrites();
  const module = join(shop.folder, "tools.mjs");
  writeFileSync(
    module,
    `const write = { effect: "NON_IDEMPOTENT_WRITE", execute() {} };
     export const tools = [{ ...write, name: "refund", undo: { execute() { process.exit(9); } } }, { ...write, name: "mail" }];
     export const policy = { evaluate() {} };
     setInterval(() => {}, 1000);`,
  );
  const { stdout, code } = await onceward(["undo", "r", "--tools", module, "--dry-run"], shop);
  expect(stdout).toMatch(/large .* cancel: .*\n +told .* keep: it has no undo\n +paid +refund +{"cents":5} +undo\n$/);
  expect(code).toBe(0);
  expect(await onceward(["undo", "r"], shop)).toEqual(refusal(2, /--yes/s));
  expect(await onceward(["undo", "nope", "--yes"], shop)).toEqual(refusal(1, /no run "nope"/));
  expect((await inspectUndo(shop.open("r"))).id).toBeUndefined();
});

test("undo records one request, which a worker carries out", async () => {
  const shop = await shopWithWrites();
  const ask = () => json(["undo", "r", "paid", "--yes", "--id", "u1"], shop);
  expect(await ask()).toMatchObject({
    id: "u1",
    status: "waiting",
    calls: [{ toolCallId: "paid", status: "pending" }],
  });
  const undone = [];
  const undo = { execute: ({ result }) => void undone.push(result) };
  await recover(shop.newRuntime(), {
    tools: [defineTool({ name: "refund", effect: "NON_IDEMPOTENT_WRITE", execute() {}, undo })],
  });
  expect([(await ask()).status, undone]).toEqual(["undone", [{ refundId: "re_1" }]]);
});

test.skipIf(process.platform !== "linux").each([
  ["records the request", false, 0],
  ["records nothing if the run has changed meanwhile", true, 1],
])("on a terminal, yes %s", async (_, changes, code) => {
  const shop = await shopWithWrites();
  const env = environment({ ...shop.env, NODE: process.execPath, BIN });
  const terminal = spawn("script", ["-qec", 'exec "$NODE" "$BIN" undo r', "/dev/null"], { env });
  const closed = once(terminal, "close");
  await new Promise((asked) => {
    let screen = "";
    terminal.stdout.on("data", (chunk) => {
      screen += chunk;
      if (screen.includes("Type yes")) asked();
    });
  });
  if (changes) await shop.ask("r", "late", { cents: 6 });
  terminal.stdin.write("yes\n");
  expect((await closed)[0]).toBe(code);
  expect("id" in (await inspectUndo(shop.open("r")))).toBe(!changes);
});
