import { randomUUID } from "node:crypto";
import { recordStep, type Trajectory } from "@onceward/core";
import type { Conversation } from "./conversation.ts";
import { digest } from "./digest.ts";
import { peekStep } from "./peek-step.ts";

/** One question to the model. */
export interface Step<Reply> {
  /** The reply that an earlier run got. */
  recorded: Reply | undefined;
  /** The id that a new call goes by: the provider's own, unless the run or this reply has used that already. */
  idFor(providerId: string): Promise<string>;
  /** Records a new reply. If another worker's came first, that one counts, and is returned as `rival`. */
  record(reply: Reply): Promise<{ rival?: Reply }>;
}

interface StepRecord<Reply> {
  tools: string[];
  nonce: string;
  reply: Reply;
}

/** Where a step is kept: under `shared`, unless another agent was asked the same thing there first. */
interface StepKeys {
  shared: string;
  own: string;
}

/** One agent's replies in a run. `Reply` is plain JSON, and its `format` is part of each key. */
export class StepLog<Reply> {
  readonly #trajectory: Trajectory;
  readonly #format: string;
  readonly #tools: string[];
  readonly #scope: string | undefined;

  constructor(trajectory: Trajectory, format: string, tools: string[], scope: string | undefined) {
    this.#trajectory = trajectory;
    this.#format = format;
    this.#tools = tools.toSorted();
    this.#scope = scope;
  }

  async open(conversation: Conversation): Promise<Step<Reply>> {
    const shared = `${this.#format}:${conversation.key(this.#scope)}`;
    const keys = { shared, own: `${shared}:${digest(this.#tools)}` };
    const used = new Set(conversation.callIds);
    return {
      recorded: await this.#find(keys),
      idFor: (providerId) => this.#claimId(keys, used, providerId),
      record: (reply) => this.#record(keys, reply),
    };
  }

  /** The recorded reply of the step that gave out this id, if any did. */
  async replyBehind(id: string): Promise<Reply | undefined> {
    const keys = await peekStep<StepKeys>(this.#trajectory, claimKey(id));
    return keys && this.#find(keys);
  }

  async #find(keys: StepKeys): Promise<Reply | undefined> {
    const peek = (key: string) => peekStep<StepRecord<Reply>>(this.#trajectory, key);
    const found = await peek(keys.shared);
    return (found && this.#isForeign(found) ? await peek(keys.own) : found)?.reply;
  }

  async #record(keys: StepKeys, reply: Reply): Promise<{ rival?: Reply }> {
    const mine: StepRecord<unknown> = { tools: this.#tools, nonce: randomUUID(), reply };
    let first = await recordStep(this.#trajectory, keys.shared, () => mine);
    if (this.#isForeign(first)) first = await recordStep(this.#trajectory, keys.own, () => mine);
    return first.nonce === mine.nonce ? {} : { rival: first.reply as Reply };
  }

  // The tools are not simply part of the key, because a restart often comes with a release that adds one.
  #isForeign({ tools }: StepRecord<unknown>): boolean {
    return tools.length + this.#tools.length > 0 && !tools.some((name) => this.#tools.includes(name));
  }

  async #claimId(keys: StepKeys, used: Set<string>, providerId: string): Promise<string> {
    // Ends, since each round tries an id that `used` lacks, and only a collision of hashes can refuse a derived one.
    for (let id = providerId || derivedId(keys.own); ; id = derivedId([keys.own, id])) {
      if (used.has(id)) continue;
      used.add(id);
      const owner = await recordStep(this.#trajectory, claimKey(id), () => keys);
      if (owner.own === keys.own) return id;
    }
  }
}

const claimKey = (id: string) => `call-id:${digest(id)}`;

// Nine letters and digits is the only form that Mistral takes, and the other providers take it too.
const derivedId = (seed: unknown) => digest(seed).replace(/[-_]/g, "").slice(0, 9);
