import { visit } from "unist-util-visit";
import type { Page } from "./pages.ts";

/** A TypeScript block of a page. */
export interface Sample {
  page: Page;
  /** The line of its opening fence. */
  line: number;
  code: string;
}

export function samplesOf(page: Page): Sample[] {
  const samples: Sample[] = [];
  visit(page.tree, "code", ({ lang, position, value }) => {
    if (lang === "ts" || lang === "typescript") samples.push({ page, line: position?.start.line ?? 0, code: value });
  });
  return samples;
}
