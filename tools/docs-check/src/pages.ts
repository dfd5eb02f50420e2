import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Root } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { globSync } from "tinyglobby";

/** A parsed Markdown file. */
export interface Page {
  /** From the repository's root, as problems name it. */
  name: string;
  path: string;
  tree: Root;
}

export function readPage(root: string, name: string): Page {
  const path = join(root, name);
  return { name, path, tree: fromMarkdown(readFileSync(path, "utf8")) };
}

/** Found without git, so that the check also works in an unpacked archive. */
export function readPages(root: string): Page[] {
  const names = globSync("**/*.md", { cwd: root, ignore: ["**/node_modules", "**/dist"], followSymbolicLinks: false });
  return names.sort().map((name) => readPage(root, name));
}
