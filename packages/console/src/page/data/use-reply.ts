import { useEffect, useRef } from "preact/hooks";
import { get, type Query, queryText, type RequestError } from "./api.ts";
import { useRedraw } from "./use-redraw.ts";

const INTERVAL_MS = 2_000;
/** A slow answer means a busy store, so the next question waits for as long as that one took, up to this. */
const MAX_INTERVAL_MS = 5_000;
const HIDDEN_INTERVAL_MS = 20_000;
const PATIENCE_MS = 6_000;
const REPLIES_KEPT = 30;

export interface Reading<Reply> {
  /** The latest, which stays after a failure. */
  reply?: Reply;
  repliedAt?: number;
  error?: RequestError;
  /** The question that is out has had no answer for a while. */
  isLate?: boolean;
}

interface Options<Reply> {
  /** Whether to keep asking after this reply. Default: always. */
  pollsAfter?(reply: Reply): boolean;
  /** The least pause between questions. */
  intervalMs?: number;
  /** The visit under which to remember the last reply, so that Back finds a page as it was left. */
  visit?: string;
  /** More of the query, for the questions after the first reply. */
  follow?(last: Reply): Query;
}

const remembered = new Map<string, Reading<unknown>>();
const changes = new EventTarget();

/** Has every reading asked for again now. */
export function refresh(): void {
  changes.dispatchEvent(new Event("change"));
}

/** Keeps the reply to one GET current, asking one question at a time. */
export function useReply<Reply>(route: string, query: Query = {}, options: Options<Reply> = {}): Reading<Reply> {
  const { pollsAfter = () => true, intervalMs = INTERVAL_MS, visit, follow } = options;
  const key = `${visit} ${route}?${queryText(query)}`;
  const redraw = useRedraw();
  const held = useRef<{ key?: string; reading: Reading<Reply> }>({ reading: {} }).current;
  if (held.key !== key) Object.assign(held, { key, reading: remembered.get(key) ?? {} });

  useEffect(() => {
    let turn = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;

    function show(reading: Reading<Reply>) {
      if (held.key !== key) return;
      held.reading = reading;
      redraw();
    }

    function polls(): boolean {
      const { reply, error } = held.reading;
      const mayPass =
        error !== undefined && (error.status === undefined || error.status === 401 || error.status >= 500);
      return mayPass || reply === undefined || pollsAfter(reply);
    }

    function stop() {
      turn.abort();
      clearTimeout(timer);
    }

    async function ask() {
      stop();
      turn = new AbortController();
      const { signal } = turn;
      const began = performance.now();
      const last = held.reading;
      timer = setTimeout(() => show({ ...last, isLate: true }), PATIENCE_MS);
      const reading = await get<Reply>(route, { ...query, ...(last.reply && follow?.(last.reply)) }, signal).then(
        (reply): Reading<Reply> => ({ reply, repliedAt: Date.now() }),
        (error): Reading<Reply> => ({ ...last, error, isLate: false }),
      );
      if (signal.aborted) return;
      clearTimeout(timer);
      show(reading);
      if (visit !== undefined && !reading.error) remember(key, reading);
      const pause = Math.max(intervalMs, Math.min(performance.now() - began, MAX_INTERVAL_MS));
      if (polls()) timer = setTimeout(ask, document.hidden ? HIDDEN_INTERVAL_MS : pause);
    }

    const askIfSeen = () => polls() && !document.hidden && ask();
    changes.addEventListener("change", ask);
    document.addEventListener("visibilitychange", askIfSeen);
    void ask();
    return () => {
      stop();
      changes.removeEventListener("change", ask);
      document.removeEventListener("visibilitychange", askIfSeen);
    };
  }, [key]);

  return held.reading;
}

function remember(key: string, reading: Reading<unknown>): void {
  remembered.delete(key);
  remembered.set(key, reading);
  for (const oldest of [...remembered.keys()].slice(0, -REPLIES_KEPT)) remembered.delete(oldest);
}
