import { messageOf } from "../errors/message-of.ts";
import { sha256 } from "./sha256.ts";
import type { Json, JsonPath } from "./strict-json.ts";

/** Why a tool gave no result. */
export interface ToolFailure {
  code: "invalid-arguments" | "not-applied" | "threw" | "timed-out" | "aborted";
  message: string;
  /** What the tool threw. Only the caller that ran it has this, and it is not enumerable. */
  cause?: unknown;
}

/** The data that stands beside a node. The node holds only its hash, which the salt makes useless for guessing. */
export interface PayloadContent {
  salt: string;
  args?: Json;
  /** The places in `args` that hold dates. */
  dates?: JsonPath[];
  /** The names of the arguments in order, where `args` alone does not show it. */
  order?: string[];
  facts?: { [name: string]: Json };
  result?: Json;
  /** The places in `result` that JSON emptied. */
  gaps?: string[];
  /** Beside a copy of a key holder's result: what an approver changed that call's arguments to. */
  editedArgs?: Json;
  metadata?: Json;
  error?: ToolFailure;
  reason?: string;
  /** The names of the budgets that a call would exceed. */
  budgets?: string[];
}

/** A payload that is about to be written has its `line`. One in the journal only says where that is. */
export interface Payload {
  hash: string;
  line?: string | undefined;
  /** For a small one: the position of its node's record, which holds it. */
  position?: number | undefined;
  /** For a large one: how many records it takes in a stream of its own. */
  chunks?: number | undefined;
}

export type InlinePayload = Payload & { line: string };

/** Each member of a payload as JSON text, so that a large value is serialized only once. */
export type PayloadMembers = { [Name in Exclude<keyof PayloadContent, "salt">]?: string | undefined };

export const PAYLOAD_PREFIX = '{"salt":';

// Short enough that a note always rides in its record, even if every character has to be escaped.
const MAX_NOTE_LENGTH = 2_000;

export function payloadOf(salt: string, members: PayloadMembers): InlinePayload {
  let line = `${PAYLOAD_PREFIX}${JSON.stringify(salt)}`;
  for (const name of Object.keys(members) as (keyof PayloadMembers)[]) {
    if (members[name] !== undefined) line += `,"${name}":${members[name]}`;
  }
  line += "}";
  return { hash: sha256(line), line };
}

export function clipNote(note: string): string {
  return note.length > MAX_NOTE_LENGTH ? `${note.slice(0, MAX_NOTE_LENGTH).toWellFormed()}…` : note;
}

export function noteJson(note: string | undefined): string | undefined {
  return note === undefined ? undefined : JSON.stringify(clipNote(note));
}

const MAX_INLINE_BYTES = 16 * 1024;

export function isLarge({ line }: InlinePayload): boolean {
  return line.length * 3 > MAX_INLINE_BYTES && Buffer.byteLength(line) > MAX_INLINE_BYTES;
}

/** What was thrown stays reachable as `cause`, but out of the failure's JSON. */
export function failureOf(code: ToolFailure["code"], thrown: unknown): ToolFailure {
  return Object.defineProperty({ code, message: clipNote(messageOf(thrown)) }, "cause", { value: thrown });
}
