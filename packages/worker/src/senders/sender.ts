import { OncewardError } from "@onceward/core";
import { checkOptions, FLAG, FUNCTION, type Rule, TEXT, wholeNumber } from "../check-options.ts";
import { NOTICE_TYPES, type Notice, type NoticeType } from "../notice.ts";

/**
 * Delivers one notice. Returning means that it arrived, and a throw has it sent again later. An error with a
 * `retryAfterMs` pauses the sender for that long. The signal aborts at the sender's timeout.
 */
export type Send = (notice: Notice, context: { signal: AbortSignal }) => unknown;

/** What every sender can be told. */
export interface SenderOptions {
  /** Workers whose senders have one name share the work, and each name gets every notice. */
  name?: string;
  /** Default: all. */
  types?: readonly NoticeType[];
  /** Adds the call's arguments to each notice. Default false. */
  includeArgs?: boolean;
  /** How long one delivery may take. Default 15 s for `webhook` and `slack`, and 5 minutes for your own. */
  timeoutMs?: number;
}

/** Somewhere to deliver notices. */
export interface Sender extends SenderOptions {
  name: string;
  send: Send;
  /** Sends one notice at a time, with this pause after each. */
  gapMs?: number;
}

export const SENDER_RULES: Record<keyof SenderOptions, Rule> = {
  name: TEXT,
  types: [
    `a list of some of ${NOTICE_TYPES.join(", ")}`,
    (types) => Array.isArray(types) && types.length > 0 && types.every((type) => NOTICE_TYPES.includes(type)),
  ],
  includeArgs: FLAG,
  timeoutMs: wholeNumber(1),
};

/** A bare function is named by its place among the functions: its own name would not survive a bundler. */
export function sendersOf(notify: readonly (Sender | Send)[]): Sender[] {
  let functions = 0;
  const senders = notify.map((send) => (typeof send === "function" ? { name: `function-${++functions}`, send } : send));
  for (const sender of senders) {
    checkOptions("a sender", sender, { ...SENDER_RULES, send: FUNCTION, gapMs: wholeNumber(0) }, ["name", "send"]);
    if (senders.filter((other) => other?.name === sender.name).length > 1) {
      const name = JSON.stringify(sender.name);
      throw new OncewardError(
        "invalid-config",
        `Two senders are named ${name}. Drop one, or give it another \`name\`.`,
      );
    }
  }
  return senders;
}
