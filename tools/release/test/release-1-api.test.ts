import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { REPORTS } from "../src/api-reports.ts";
import { commandBreaks } from "../src/command-breaks.ts";
import { scratchFolder } from "../src/scratch.ts";
import { typeBreaks } from "../src/type-breaks.ts";
import { entryPoints } from "../src/workspace.ts";

// The reports of commit 5699a31. If a test here fails, mend the code and leave them as they are.
const RELEASE_1 = join(import.meta.dirname, "../fixtures/release-1");
const released = (file) => readFileSync(join(RELEASE_1, file), "utf8");

// Users switch over statuses exhaustively, so no status may ever be listed here.
const MAY_GROW = {
  // Release 1 says that later releases may add kinds of node.
  "@onceward/core/audit": ["HistoryEntry"],
  // These now take groups and quorums. Code that reads them as lists of names must narrow them first.
  "@onceward/core": ["PolicyVerdict.approvers"],
  "@onceward/mcp": ["McpToolConfig.approvers"],
};

test("every export of release 1 is still there, takes what it took and gives what it gave", () => {
  const reports = readdirSync(RELEASE_1).filter((file) => file.endsWith(".d.ts"));
  const kept = entryPoints().filter(({ report }) => reports.includes(report));
  expect(kept.map(({ report }) => report).sort()).toEqual(reports.sort());
  const comparisons = kept.map((each) => ({ ...each, released: released(each.report), mayGrow: MAY_GROW[each.name] }));
  expect(typeBreaks(comparisons).join("\n\n")).toBe("");
});

// api.test.ts holds api/cli.txt to the build.
test("the command still takes release 1's commands, arguments, flags and variables", () => {
  expect(commandBreaks(released("cli.txt"), readFileSync(join(REPORTS, "cli.txt"), "utf8"))).toEqual([]);
});

describe("the comparison of types", () => {
  const scratch = scratchFolder();
  const BEFORE = `
    export type Status = "done" | "failed";
    export type Code = "busy" | "full";
    export interface Context { id: string }
    interface Options { retries?: number | string; limits?: { bytes?: number; calls?: number } }
    export function call(name: string, options?: Options): Promise<{ status: Status; code: Code; note?: string }[]>;
    export const version: string;
    export {};`;
  const CHANGES = [
    ["an export is removed", "export const version: string;", "", "version is gone"],
    ["a status is added", '"failed"', '"failed" | "undone"', '"undone"'],
    ["a union that may grow shrinks", '"busy" | "full"', '"busy"', '"full"'],
    ["an option is narrowed", "number | string", "number", "retries"],
    ["a nested option is removed", "bytes?: number;", "", "call(options).limits.bytes is gone"],
    ["an optional result is removed", "; note?: string", "", "call().note is gone"],
    ["a parameter becomes required", "options?:", "options:", "call:"],
    ["a type that users build gains a required field", "{ id: string }", "{ id: string; at: number }", "Context:"],
    ["an optional field is added", "{ id: string }", "{ id: string; at?: number }"],
    ["a union that may grow grows", '"full"', '"full" | "closed"'],
  ];
  let breaks: string[];

  beforeAll(() => {
    writeFileSync(join(scratch.path, "package.json"), '{ "type": "module" }');
    breaks = typeBreaks(
      CHANGES.map(([name, from, to], index) => {
        const types = join(scratch.path, `${index}.d.ts`);
        writeFileSync(types, BEFORE.replace(from, to));
        return { name, packagePath: scratch.path, released: BEFORE, types, mayGrow: ["Code"] };
      }),
    );
  });
  afterAll(scratch.remove);

  for (const [name, , , named] of CHANGES) {
    test(`${named ? "fails" : "passes"} when ${name}`, () => {
      const found = breaks.filter((each) => each.startsWith(name)).join("\n");
      expect(found).toEqual(named ? expect.stringContaining(named) : "");
    });
  }
});

test.each([
  ["$ onceward demo", "$ onceward show-off", "`onceward demo` is gone"],
  ["  --exit-code ", "  --exit-status ", "`onceward pending` has lost --exit-code"],
  ["  --exit-code ", "  --exit-code <n> ", "`onceward pending` has lost --exit-code"],
  ["ONCEWARD_TENANT", "ONCEWARD_CUSTOMER", "`onceward pending` has lost ONCEWARD_TENANT"],
  ["show [options] <run> [call]", "show [options] <run> <call>", "`onceward show` takes other arguments"],
])("the comparison of commands fails when %s becomes %s", (from, to, problem) => {
  expect(commandBreaks(released("cli.txt"), released("cli.txt").replace(from, to))).toEqual([problem]);
});
