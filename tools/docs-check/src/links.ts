import { existsSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import GithubSlugger from "github-slugger";
import { toString as textOf } from "mdast-util-to-string";
import { visit } from "unist-util-visit";
import type { Page } from "./pages.ts";

/** The relative links that lead to no file, or to no heading. Links to other sites are not followed. */
export function linkProblems(pages: Page[]): string[] {
  const anchors = new Map(pages.map((page) => [page.path, anchorsOf(page)]));
  const problems: string[] = [];
  for (const page of pages) {
    visit(page.tree, (node) => {
      if (!("url" in node) || URL.canParse(node.url)) return;
      const target = new URL(node.url, pathToFileURL(page.path));
      const path = fileURLToPath(target);
      const anchor = decodeURIComponent(target.hash.slice(1));
      const place = `${page.name}:${node.position?.start.line}`;
      if (!existsSync(path)) problems.push(`${place}: ${node.url} leads to no file`);
      else if (anchor && anchors.get(path)?.has(anchor) === false)
        problems.push(`${place}: ${node.url} leads to no heading`);
    });
  }
  return problems;
}

function anchorsOf({ tree }: Page): Set<string> {
  const slugger = new GithubSlugger();
  const anchors = new Set<string>();
  visit(tree, "heading", (heading) => void anchors.add(slugger.slug(textOf(heading))));
  return anchors;
}
