import type { Tool } from "@onceward/core";
import { MINUTE, SECOND } from "./backoff.ts";
import { checkOptions, FLAG, FUNCTION, type Rule, TEXT, wholeNumber } from "./check-options.ts";
import { type Send, type Sender, sendersOf } from "./senders/sender.ts";
import type { WatchError } from "./watch-error.ts";

/** The options of `watch`. */
export interface WatchOptions {
  /** The tools whose calls may be reconciled and started. Without them the worker only tells, and changes no run. */
  tools?: readonly Tool[];
  /** Each of these gets every notice, at least once. */
  notify?: readonly (Sender | Send)[];
  /** Stops the worker. It starts no more work, and waits for what is under way. */
  signal?: AbortSignal;
  /** Does what is due now and returns, for a cron job or a serverless function. */
  once?: boolean;
  /** Default: every tenant. */
  tenant?: string;
  /** The pause between sweeps. Default 1 s. */
  intervalMs?: number;
  /** How many runs may be at work for each tool, and how many notices under way for each sender. Default 8. */
  concurrency?: number;
  /** How long a call that may start can stay unstarted before it is `stalled`. Default 1 minute. */
  stalledAfterMs?: number;
  /** How long a silent worker keeps a notice that it was sending. Default 15 s. */
  claimMs?: number;
  /** How long a stop waits for running tools and deliveries. Default 25 s. */
  stopTimeoutMs?: number;
  /** Hears of each failure that the worker outlives. Default: a process warning. */
  onError?(error: WatchError): void;
}

const areTools = (tools: unknown) =>
  Array.isArray(tools) &&
  tools.every((tool) => typeof tool?.name === "string" && typeof tool.execute === "function") &&
  new Set(tools.map(({ name }) => name)).size === tools.length;

const RULES: Record<keyof WatchOptions, Rule> = {
  tools: ["a list of what defineTool returns, with no name twice", areTools],
  notify: ["a list of senders or functions", Array.isArray],
  signal: ["an AbortSignal", (signal) => signal instanceof AbortSignal],
  once: FLAG,
  tenant: TEXT,
  intervalMs: wholeNumber(1),
  concurrency: wholeNumber(1, 1_000),
  stalledAfterMs: wholeNumber(0),
  claimMs: wholeNumber(100, 60 * MINUTE),
  stopTimeoutMs: wholeNumber(0),
  onError: FUNCTION,
};

export type Settings = ReturnType<typeof settingsOf>;

export function settingsOf(options: WatchOptions) {
  checkOptions("watch", options, RULES);
  return {
    tools: options.tools,
    senders: sendersOf(options.notify ?? []),
    once: options.once ?? false,
    tenant: options.tenant,
    intervalMs: options.intervalMs ?? SECOND,
    concurrency: options.concurrency ?? 8,
    stalledAfterMs: options.stalledAfterMs ?? MINUTE,
    claimMs: options.claimMs ?? 15 * SECOND,
    stopTimeoutMs: options.stopTimeoutMs ?? 25 * SECOND,
  };
}
