import { inspectCall, type Receipt, type Trajectory } from "@onceward/core";
import { readCalls } from "@onceward/core/adapter";
import { type InboxItem, runTimeline } from "@onceward-dev/operator";
import { callStatusWord, clip } from "@onceward-dev/operator/text";
import { type Fields, optionalNumberIn, optionalTextIn } from "./fields.ts";
import type { RunView } from "./views.ts";

const CALLS_ON_A_PAGE = 20;
/** A page that is being watched grows at its end, up to this. */
const MAX_CALLS_ON_A_PAGE = 60;
const PREVIEW_LENGTH = 160;
const PREVIEWS_KEPT = 5_000;

interface Placed {
  receipt: Receipt;
  index: number;
}

/** Reads pages of runs. A page is named by places counted from the run's first call, which growth cannot shift. */
export class RunReader {
  /** By action digest, which covers the arguments, so an entry is never out of date. */
  readonly #previews = new Map<string, string>();

  async view(run: Trajectory, fields: Fields): Promise<RunView> {
    let page = pageOf([], fields, 0);
    let isHeldUp = false;
    const timeline = await runTimeline(run, async (all, needs) => {
      const matching = await this.#matching(run, all, needs, fields);
      page = pageOf(matching, fields, all.length);
      const stuck = matching.filter(({ receipt, index }) => index < page.from && needs.has(receipt.toolCallId));
      isHeldUp = [...needs.values()].some(({ kind }) => kind === "key-held");
      return [...(page.isLatest ? stuck.slice(0, CALLS_ON_A_PAGE) : []), ...page.calls].map(({ receipt }) => receipt);
    });
    const calls: RunView["calls"] = [];
    for (const call of timeline.calls) calls.push({ ...call, preview: await this.#previewOf(run, call) });
    return { ...timeline, calls, from: page.from, next: page.next, hasEarlier: page.hasEarlier, isHeldUp };
  }

  async #matching(run: Trajectory, all: Receipt[], needs: Map<string, InboxItem>, fields: Fields): Promise<Placed[]> {
    const text = optionalTextIn(fields, "text")?.toLowerCase();
    const status = optionalTextIn(fields, "status");
    const has = (words: string) => text === undefined || words.toLowerCase().includes(text);
    const payloadHas: boolean[] = [];
    if (text !== undefined)
      await readCalls(run, ({ args, result }) => payloadHas.push(has(JSON.stringify([args, result ?? ""]))));
    const matching: Placed[] = [];
    for (const [index, receipt] of all.entries()) {
      const need = needs.get(receipt.toolCallId);
      if (status !== undefined && (status === "pending" ? !need : receipt.status !== status)) continue;
      const names = [receipt.tool, receipt.toolCallId, ...receipt.duplicates, callStatusWord({ ...receipt, need })];
      if (payloadHas[index] || names.some(has)) matching.push({ receipt, index });
    }
    return matching;
  }

  async #previewOf(run: Trajectory, { toolCallId, actionDigest }: Receipt): Promise<string> {
    const kept = this.#previews.get(actionDigest);
    if (kept !== undefined) return kept;
    const call = await inspectCall(run, toolCallId);
    // Cloned, because a slice would keep all the arguments alive.
    const preview = structuredClone(clip(JSON.stringify(call.args), PREVIEW_LENGTH));
    if (this.#previews.size >= PREVIEWS_KEPT) this.#previews.clear();
    this.#previews.set(call.actionDigest, preview);
    return preview;
  }
}

/** The calls `from` a place, those `before` one, or a `page` counted back from the latest. */
function pageOf(matching: Placed[], fields: Fields, total: number) {
  const [from, before, back] = ["from", "before", "page"].map((name) => optionalNumberIn(fields, name));
  const isLatest = before === undefined && !back && fields.later === undefined;
  const positionOf = (place: number) => matching.findLastIndex(({ index }) => index < place) + 1;
  const bound = before === undefined ? matching.length : positionOf(before);

  let end = Math.max(0, bound - (back ?? 0) * CALLS_ON_A_PAGE);
  let start = Math.max(0, end - CALLS_ON_A_PAGE);
  if (from !== undefined) {
    start = positionOf(from);
    end = Math.min(bound, start + (isLatest ? MAX_CALLS_ON_A_PAGE : CALLS_ON_A_PAGE));
  }
  return {
    calls: matching.slice(start, end),
    from: from ?? (start === 0 ? 0 : (matching[start]?.index ?? total)),
    next: matching[end]?.index,
    hasEarlier: start > 0,
    isLatest,
  };
}
