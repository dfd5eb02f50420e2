import { OncewardError } from "@onceward/core";

/** Where one page of results stands among the others. */
export interface Page {
  /** How many results there are on all pages. */
  total: number;
  /** Leads to the next page, of older results. Missing on the last. */
  cursor?: string;
  /** Leads to the page before, of newer results. Missing on the first. */
  previousCursor?: string;
}

/** A result's place in the order. No two share one, so a page holds still while newer results arrive. */
export interface Place {
  at: number;
  tenant: string;
  runId: string;
  /** Of a call in its run. */
  index: number;
}

type Direction = "older" | "newer";

/** Where a page begins, which is just past this place. */
export type Start = Place & { direction: Direction };

const compareText = (first: string, second: string) => (first < second ? -1 : first > second ? 1 : 0);

function newestFirst(first: Place, second: Place): number {
  return (
    second.at - first.at ||
    compareText(second.tenant, first.tenant) ||
    compareText(second.runId, first.runId) ||
    second.index - first.index
  );
}

function cursorAt({ at, tenant, runId, index }: Place, direction: Direction): string {
  return Buffer.from(JSON.stringify([direction, at, tenant, runId, index])).toString("base64url");
}

export function startAt(cursor: string | undefined): Start | undefined {
  if (cursor === undefined) return undefined;
  try {
    const [direction, at, tenant, runId, index] = JSON.parse(Buffer.from(cursor, "base64url").toString());
    const isPlace = [at, index].every(Number.isFinite) && typeof tenant === "string" && typeof runId === "string";
    if (isPlace && (direction === "older" || direction === "newer")) return { direction, at, tenant, runId, index };
  } catch {
    // Refused below.
  }
  throw new OncewardError("invalid-request", "This cursor is not one that a search gave. Copy it whole, or drop it.");
}

/** One page of the results, newest first. It sorts only those that can still be on that page. */
export function pageOf<Result extends Place>(
  results: readonly Result[],
  start: Start | undefined,
  limit: number,
): Page & { results: Result[] } {
  const isBackwards = start?.direction === "newer";
  const order = isBackwards ? (first: Place, second: Place) => newestFirst(second, first) : newestFirst;
  let nearest: Result[] = [];
  let ahead = 0;
  for (const result of results) {
    if (start && order(start, result) >= 0) continue;
    ahead++;
    if (nearest.push(result) > 4 * limit) nearest = nearest.sort(order).slice(0, limit);
  }
  nearest = nearest.sort(order).slice(0, limit);

  // The way back from an empty page must include the place that it began past.
  const first = nearest[0] ?? (start && { ...start, index: start.index + (isBackwards ? 0.5 : -0.5) });
  const last = nearest.at(-1);
  const onward = last && ahead > limit ? cursorAt(last, isBackwards ? "newer" : "older") : undefined;
  const back = first && ahead < results.length ? cursorAt(first, isBackwards ? "older" : "newer") : undefined;
  const [cursor, previousCursor] = isBackwards ? [back, onward] : [onward, back];
  return {
    results: isBackwards ? nearest.reverse() : nearest,
    total: results.length,
    ...(cursor && { cursor }),
    ...(previousCursor && { previousCursor }),
  };
}
