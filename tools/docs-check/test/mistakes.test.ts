import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { linkProblems } from "../src/links.ts";
import { unnamed } from "../src/names.ts";
import { readPage, readPages } from "../src/pages.ts";
import { samplesOf } from "../src/samples.ts";
import { typeProblems } from "../src/type-check.ts";

function repositoryOf(files: Record<string, string[]>) {
  const root = mkdtempSync(join(tmpdir(), "docs-check-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [name, lines] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), lines.join("\n"));
  }
  return root;
}

const block = (...lines: string[]) => ["```ts", ...lines, "```"];

test("a sample that does not compile is reported at its page and line", () => {
  const root = repositoryOf({
    "packages/a/package.json": ['{ "name": "a", "type": "module", "exports": "./index.js" }'],
    "packages/a/index.d.ts": ["export declare function pay(cents: number): void;"],
    "packages/a/node_modules/library/package.json": ['{ "types": "index.d.ts" }'],
    "packages/a/node_modules/library/index.d.ts": ["export declare const edition: 1;"],
    "packages/b/package.json": ['{ "name": "b" }'],
    "packages/b/node_modules/library/package.json": ['{ "types": "index.d.ts" }'],
    "packages/b/node_modules/library/index.d.ts": ["export declare const edition: 2;"],
    "packages/b/README.md": block('import { edition } from "library";', "edition satisfies 2;"),
    "docs/page.md": [
      "# Page",
      ...block('import { pay } from "a";', "const cents = 5;", 'pay("five");'),
      ...block("cents;"),
      ...block('import { x } from "nowhere";'),
    ],
  });
  expect(typeProblems(root, readPages(root).flatMap(samplesOf))).toEqual([
    expect.stringMatching(/^docs\/page.md:5: Argument of type 'string'/),
    expect.stringMatching(/^docs\/page.md:8: Cannot find name 'cents'/),
    expect.stringMatching(/^docs\/page.md:11: Cannot find module 'nowhere'/),
  ]);
});

test("a link to a missing file or heading is reported at its page and line", () => {
  const root = repositoryOf({
    "README.md": [
      "[good](docs/a%20page.md#the-key-option), [folder](docs), [outside](https://example.com/#x), `[code](no.md)`",
      "[no file](docs/gone.md)",
      "[no heading](docs/a%20page.md#gone)",
      "[not here](#the-key-option)",
    ],
    "docs/a page.md": ["## The `key` option"],
  });
  expect(linkProblems(readPages(root))).toEqual([
    "README.md:2: docs/gone.md leads to no file",
    "README.md:3: docs/a%20page.md#gone leads to no heading",
    "README.md:4: #the-key-option leads to no heading",
  ]);
});

test("a name counts only when it starts a code span, whole", () => {
  const root = repositoryOf({ "page.md": ['`inspectCall(run)`, `"too-early"` and resume'] });
  const names = ["inspectCall", "inspect", "too-early", "resume", "run"];
  expect(unnamed(readPage(root, "page.md"), names)).toEqual(["inspect", "resume", "run"]);
});
