import type { Coverage, Page } from "@onceward/search";
import { remark } from "./print.ts";
import { reportUnreadable } from "./report-unreadable.ts";

/** Says on standard error what surrounds a page of results: the other pages, and what could not be searched. */
export function reportSearch(found: Page & Coverage, shown: number, json: boolean | undefined): void {
  const { total, cursor, previousCursor, warning, failures } = found;
  if (!json) {
    if (shown < total) remark(`Showing ${shown} of ${total.toLocaleString("en")}.`);
    if (previousCursor) remark(`For the newer ones, add: --cursor ${previousCursor}`);
    if (cursor) remark(`For the next page, add: --cursor ${cursor}`);
  }
  if (warning) remark(`onceward: warning: ${warning}`);
  reportUnreadable(failures);
}
