import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { memoryStore } from "@onceward/core";
import { expect, it } from "vitest";
import { mcpGuard, readMcpConfig } from "../src/index.ts";
import { scratchFolder } from "./scene.ts";
import { approvers } from "./shop.ts";

const BUDGET = '{ "name": "a", "limit": 1, "windowMs": 1 }';

function read(content) {
  const folder = scratchFolder();
  writeFileSync(join(folder, "lead.pub"), approvers["finance-lead"]);
  writeFileSync(join(folder, "guard.json"), content);
  return readMcpConfig(join(folder, "guard.json"));
}

it("reads a file as an editor on Windows saves it, with comments, and a key from beside it", async () => {
  const text =
    '\ufeff// The shop\r\n{\r\n\t"approvers": { "finance-lead": "lead.pub" }, /* all */ "writes": "deny",\r\n}\r\n';
  expect(await read(text)).toEqual({ approvers, writes: "deny" });
});

it.each([
  [
    '{\n  "tools": {\n    "pay": { "onec": true }\n  }\n}',
    "3:14: tools.pay.onec is not a setting. Here you can set: effect,",
  ],
  ['{ "tools": { "a-b": { "policy": "Deny" } } }', '1:23: tools["a-b"].policy must be one of "allow", "deny"'],
  ['{ "tools": { "pay": { "once": "true" } } }', "1:23: tools.pay.once must be true or false"],
  ['{ "tools": { "pay": "deny" } }', "1:14: tools.pay must be an object"],
  ['{ "tools": { "pay": { "policy": "deny" }, "pay": {} } }', "1:14: tools.pay is set again further on"],
  ['{ "tools": { "pay": { "once": true, "key": "id" } } }', "1:23: tools.pay.once cannot be set beside key"],
  ['{ "tools": { "pay": { "effect": "PURE", "key": "id" } } }', "1:41: tools.pay.key is for writes"],
  ['{ "tools": { "pay": { "approvers": ["cfo"] } } }', "1:37: tools.pay.approvers[0] has no public key"],
  ['{ "issuers": { "admin": "none.pub" } }', "1:16: issuers.admin names a file that cannot be read"],
  ['{ "issuers": { "admin": "guard.json" } }', "1:16: issuers.admin cannot be used"],
  ['{ "tools": { "pay": { "approvers": [["cfo"], "lead"] } } }', "1:23: tools.pay.approvers must be a list of names"],
  ['{ "tools": { "pay": { "approvers": [[]] } } }', "tools.pay.approvers"],
  ['{ "tools": { "pay": { "approvers": [[{ "group": "f" }]] } } }', "1:38: tools.pay.approvers[0][0] is a group"],
  ['{ "tools": { "pay": { "editable": ["cents"] } } }', '1:23: tools.pay.editable needs "policy"'],
  ['{ "tools": { "pay": { "editable": ["id"], "key": "id" } } }', "tools.pay.editable names id, which is the key"],
  ['{ "tools": { "pay": { "editable": ["id"], "once": true } } }', "tools.pay.editable cannot be set beside once"],
  ['{ "tools": { "pay": { "overBudget": "deny" } } }', "1:23: tools.pay.overBudget needs budgets"],
  ['{ "tools": { "pay": { "budgets": [{ "name": "a", "limit": 1.5 }] } } }', "1:50: tools.pay.budgets[0].limit must"],
  ['{ "tools": { "pay": { "budgets": [{ "limit": 1, "limit": 9 }] } } }', "tools.pay.budgets[0].limit is set again"],
  [`{ "tools": { "pay": { "budgets": [${BUDGET}, ${BUDGET}] } } }`, "tools.pay.budgets[1].name is that of an earlier"],
  [`{ "tools": { "pay": { "budgets": [${BUDGET}], "overBudget": "require-approval" } } }`, "but nobody can give it"],
  [
    `{ "tools": { "pay": { "budgets": [${BUDGET}] } }, "opa": { "url": "http://127.0.0.1:1", "path": "a" } }`,
    "tools.pay.budgets cannot be set beside opa",
  ],
  ['{ "writes": "require-approval" }', "1:3: writes requires approval, but nobody can give it"],
  ['{ "approvers": { "cfo": "none.pub" } }', "1:18: approvers.cfo names a file that cannot be read"],
  ['{ "approvers": { "cfo": "guard.json" } }', "1:18: approvers.cfo cannot be used: The key of cfo is not an Ed25519"],
  ['{ "opa": { "url": "http://127.0.0.1:1" } }', "1:3: opa.path must be text"],
  ['{ "opa": { "url": "127.0.0.1", "path": "a" } }', "1:3: opa cannot be used"],
  ['{ "opa": { "url": "http://127.0.0.1:1", "path": "a", "tokenEnv": "NO_SUCH" } }', "the variable NO_SUCH is not set"],
  ['{ "reads": "deny", "opa": { "url": "http://127.0.0.1:1", "path": "a" } }', "1:3: reads cannot be set beside opa"],
  ['{ "keepDays": 1, "replayForMs": 172800000 }', "1:3: keepDays must be at least 2"],
  ['{ "keepDays": "30" }', '1:3: keepDays must be a whole number of days from 1 to 36500, or "forever"'],
  ['{ "name": "my shop" }', "1:3: name must be up to 100 letters"],
  ['{\n "name": "a"\n "writes": "deny" }', "3:2: This is not JSON: comma expected"],
  ['{ \u201cname\u201d: "a" }', '1:3: This is not JSON: invalid symbol at "\u201c" (U+201C)'],
  ["", "1:1: This is not JSON: value expected at the end"],
  ["[]", "1:1: The configuration must be an object"],
  ["[".repeat(100_000), "is nested too deeply"],
  [" ".repeat(1024 * 1024 + 1), "it is larger than 1 MiB"],
  [Buffer.from("\ufeff{}", "utf16le"), "it is not UTF-8"],
])("refuses mistake %#, and says where it is", async (content, message) => {
  await expect(read(content)).rejects.toMatchObject({
    code: "invalid-config",
    message: expect.stringContaining(message),
  });
});

it("checks options that are given in code in the same way", () => {
  const store = memoryStore();
  expect(() => mcpGuard({ store, name: "shop", tools: { pay: { onec: true } } })).toThrow("tools.pay.onec is not a");
  expect(() => mcpGuard({ store })).toThrow("name is missing");
});
