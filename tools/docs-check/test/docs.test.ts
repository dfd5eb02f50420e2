import { join } from "node:path";
import manifest from "@onceward/core/package.json" with { type: "json" };
import { describe, expect, test } from "vitest";
import { linkProblems } from "../src/links.ts";
import { membersIn, unnamed } from "../src/names.ts";
import { readPage, readPages } from "../src/pages.ts";
import { samplesOf } from "../src/samples.ts";
import { typeProblems } from "../src/type-check.ts";
import { importSample } from "./import-sample.ts";

const root = join(import.meta.dirname, "../../..");
const pages = readPages(root);

test("every TypeScript sample compiles against the built packages", () => {
  const samples = pages.flatMap(samplesOf);
  expect(samples.map(({ page }) => page.name)).toContain("docs/guide.md");
  expect(typeProblems(root, samples)).toEqual([]);
});

test("the guide's sample test passes", async () => {
  await expect(importSample("docs/guide.md", "node:assert")).resolves.toBeDefined();
});

test("the queue's sample pays once in two deliveries", async () => {
  const { answers, payments } = await importSample("docs/queues.md", "function handle");
  expect(answers).toEqual(["later", "done"]);
  expect([...payments.values()]).toEqual([500]);
});

test("every relative link leads to a file, and every anchor to a heading", () => {
  expect(linkProblems(pages)).toEqual([]);
});

describe("the reference", () => {
  const reference = readPage(root, "docs/reference.md");
  const membersOf = membersIn(join(root, "packages/core/dist/index.d.ts"));

  const entries = Object.keys(manifest.exports).filter((entry) => entry !== "./package.json");
  test.each(entries.map((entry) => manifest.name + entry.slice(1)))("names every value of %s", async (entry) => {
    expect(unnamed(reference, Object.keys(await import(entry)))).toEqual([]);
  });

  test.each([
    "ErrorCode",
    "RuntimeOptions",
    "Limits",
    "ToolDefinition",
    "ToolContext",
    "CallOptions",
    "CallStatus",
    "RunStatus",
    "Receipt",
    "ToolEvent",
    "PolicyVerdict",
    "ApprovalRequest",
    "SignApprovalOptions",
    "ListPendingOptions",
    "PruneOptions",
    "Drainage",
  ])("names every member of %s", (typeName) => {
    const members = membersOf(typeName);
    expect(members).not.toEqual([]);
    expect(unnamed(reference, members)).toEqual([]);
  });
});

test("the storage format names every kind of node", () => {
  const kinds = membersIn(join(root, "packages/core/src/format/node.ts"))("NodeKind");
  expect(kinds).toContain("START");
  expect(unnamed(readPage(root, "docs/storage-format.md"), kinds)).toEqual([]);
});
