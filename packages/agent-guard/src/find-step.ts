import { OncewardError, type Trajectory } from "@onceward/core";
import { digest } from "./digest.ts";
import { readStep } from "./steps.ts";
import { decodeValue } from "./values.ts";

/** How one framework's replies are kept. */
export interface ReplyFormat<Reply> {
  /** Part of each step's key, such as `ai-sdk/1`. */
  name: string;
  /** The calls that the host is to run. */
  callsOf(reply: Reply): { id: string; name: string }[];
}

/** What a framework knows about a question to the model, besides the conversation. */
export interface StepOptions<Reply> {
  /** The names of all that the model may call in this step. Default: the agent's tools. */
  offered?: string[];
  /** Asked of a recorded reply with no calls. If the framework could not use it, the model is asked again. */
  isUsable?(reply: Reply): boolean | Promise<boolean>;
  /** False for a recorded reply that belongs to another step. */
  accepts?(reply: Reply): boolean;
  /** How far the framework's loop has come. A loop that is back at the same question does not get its earlier reply. */
  place?: number | undefined;
}

/** A step's value. The first release wrote `tools`, `nonce` and `reply` alone. */
export interface StepRecord<Reply> {
  tools: string[];
  nonce: string;
  reply: Reply;
  identities?: Record<string, string>;
  /** The names that the reply calls, less any that the model made up. */
  uses?: string[];
  place?: number | undefined;
  regenerate?: string | undefined;
  seen?: string[] | undefined;
  /** What the host says led to this step, such as a chat's turn. */
  origin?: unknown;
}

export interface Question<Reply> extends StepOptions<Reply> {
  format: ReplyFormat<Reply>;
  key: string;
  tools: string[];
  offered: string[];
  identities: Record<string, string>;
  regenerate: string | undefined;
}

/** The record to replay, if there is one. Otherwise a new reply goes under `key`. */
export interface Finding<Reply> {
  key: string;
  record?: StepRecord<Reply> | undefined;
}

const MAX_REPLIES = 1_000;

export async function readRecord<Reply>(trajectory: Trajectory, key: string, cached: boolean) {
  return decodeValue(await readStep(trajectory, key, cached)) as StepRecord<Reply> | undefined;
}

/** Reads the run once, unless `cached`. A step takes a longer key only if the shorter one holds a different step. */
export async function findStep<Reply>(
  trajectory: Trajectory,
  question: Question<Reply>,
  cached: boolean,
): Promise<Finding<Reply>> {
  const read = (key: string) => readRecord<Reply>(trajectory, key, true);
  let { key } = question;
  let record = await readRecord<Reply>(trajectory, key, cached);
  if (record && sharesNoTool(record, question.tools)) {
    key = `${key}:${digest(question.tools)}`;
    record = await read(key);
  }
  if (record && isAnotherStep(record, question)) {
    key = `${key}:${digest(question.identities)}`;
    record = await read(key);
  }

  // Later replies to the same question, after a useless one or a `regenerate`, are numbered.
  let latest: Finding<Reply> | undefined;
  for (let count = 0; count < MAX_REPLIES; record = await read(`${key}:${++count}`)) {
    const found = { key: count === 0 ? key : `${key}:${count}`, record };
    if (!record) return latest ?? found;
    if (isAnotherStep(record, question) || isFurtherOn(record.place, latest?.record?.place)) continue;
    if (question.format.callsOf(record.reply).length > 0) return found;
    const isWanted = question.regenerate === undefined || question.regenerate === record.regenerate;
    if (!isWanted || (await question.isUsable?.(record.reply)) === false) continue;
    if (question.regenerate !== undefined) return found;
    latest = found;
  }
  throw new OncewardError("limit-exceeded", `One question has ${MAX_REPLIES} replies. Ask it under a new \`scope\`.`);
}

// The tools are not simply part of the key, because a restart often comes with a release that adds one.
export function sharesNoTool({ tools }: StepRecord<unknown>, own: string[]): boolean {
  return tools.length + own.length > 0 && !tools.some((name) => own.includes(name));
}

// Places need not be equal: a replay skips the turns that brought no usable reply, and so comes to a step sooner.
function isFurtherOn(place: number | undefined, other: number | undefined): boolean {
  return place !== undefined && other !== undefined && place > other;
}

function isAnotherStep<Reply>(record: StepRecord<Reply>, question: Question<Reply>): boolean {
  const { identities = {}, uses = [], reply } = record;
  // A reply that also calls something of ours may have been acted on before a release dropped the other tool.
  const isOfNoUse = uses.length > 0 && !uses.some((name) => question.offered.includes(name));
  return (
    isOfNoUse ||
    isFurtherOn(question.place, record.place) ||
    Object.entries(question.identities).some(([name, value]) => (identities[name] ?? value) !== value) ||
    question.accepts?.(reply) === false
  );
}
