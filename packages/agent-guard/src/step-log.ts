import { randomUUID } from "node:crypto";
import { OncewardError, type Trajectory } from "@onceward/core";
import { type Claim, claimKey, NewCallIds, providerIds } from "./call-ids.ts";
import type { Conversation } from "./conversation.ts";
import {
  findStep,
  type Question,
  type ReplyFormat,
  readRecord,
  type StepOptions,
  type StepRecord,
  sharesNoTool,
} from "./find-step.ts";
import type { RunOptions } from "./options.ts";
import { readStep, recordSteps } from "./steps.ts";
import { encodeValue } from "./values.ts";

/** One question to the model. */
export interface Step<Reply> {
  /** The reply that an earlier run got. */
  recorded: Reply | undefined;
  /** The id that a new call goes by: the provider's own, unless the run or this reply has used that already. */
  idFor(providerId: string): Promise<string>;
  /** The id that the provider gave a call of the conversation. */
  providerId(id: string): string;
  /**
   * Records a new reply, and returns the one that counts. If another worker's came first, that is also the `rival`.
   * A function is called again if an id that it got from `idFor` was taken meanwhile. With a value, that halts.
   */
  record(reply: Reply | (() => Promise<Reply>)): Promise<{ reply: Reply; rival?: Reply }>;
}

/** What a step log needs to know of its agent. */
export interface StepOwner<Reply> {
  format: ReplyFormat<Reply>;
  /** The names of all its tools, sorted. */
  toolNames: string[];
  repeatsWhenSeen(tool: string): boolean;
}

const MAX_LOST_RACES = 50;
const MAX_REMEMBERED_CALLS = 10_000;

/** One agent's replies in a run. */
export class StepLog<Reply> {
  readonly #trajectory: Trajectory;
  readonly #owner: StepOwner<Reply>;
  readonly #options: RunOptions & { origin?: unknown };
  /** The steps that were replayed or recorded here, by the ids of their calls. */
  readonly #handled = new Map<string, StepRecord<Reply>>();

  constructor(trajectory: Trajectory, owner: StepOwner<Reply>, options: RunOptions & { origin?: unknown }) {
    this.#trajectory = trajectory;
    this.#owner = owner;
    this.#options = options;
  }

  async open(conversation: Conversation, options: StepOptions<Reply> = {}): Promise<Step<Reply>> {
    const trajectory = this.#trajectory;
    const { format, toolNames: tools } = this.#owner;
    const question: Question<Reply> = {
      ...options,
      format,
      key: `${format.name}:${conversation.key(this.#options.scope)}`,
      tools,
      offered: options.offered ?? tools,
      identities: conversation.identities(),
      // The ids of calls that were just answered place a step better, since they hold wherever a session takes it up.
      place: conversation.justAnswered.length === 0 ? options.place : undefined,
      regenerate: this.#options.regenerate,
    };
    let { key, record: found } = await findStep(trajectory, question, false);
    let ids = new NewCallIds(trajectory, key, conversation.callIds);
    const renamed = await providerIds(trajectory, conversation.callIds);

    const record: Step<Reply>["record"] = async (source) => {
      const build = typeof source === "function" ? (source as () => Promise<Reply>) : undefined;
      let mine = this.#newRecord(build ? await build() : (source as Reply), question, conversation);
      for (let lost = 0; lost < MAX_LOST_RACES; lost++) {
        if (await recordSteps(trajectory, [[key, encodeValue(mine)], ...ids.claims(key)])) {
          return { reply: this.#remember(mine) };
        }
        ({ key, record: found } = await findStep(trajectory, question, true));
        if (found) return { reply: found.reply, rival: this.#replay(found) };
        if (!(await ids.areLost())) continue;
        if (!build) break;
        ids = new NewCallIds(trajectory, key, conversation.callIds);
        mine = this.#newRecord(await build(), question, conversation);
      }
      throw new OncewardError("in-progress", "Another worker took this reply's place in the run. Run again.");
    };

    return {
      recorded: found && this.#replay(found),
      idFor: (providerId) => ids.choose(providerId),
      providerId: (id) => renamed.get(id) ?? id,
      record,
    };
  }

  /** The recorded reply of the step that gave out this id, if any did. */
  async replyBehind(id: string): Promise<Reply | undefined> {
    return (await this.#recordBehind(id))?.reply;
  }

  /** The calls whose results the model could read when it made this one. Kept only for `repeatWhenSeen`. */
  async seenBefore(id: string): Promise<string[]> {
    return (await this.#recordBehind(id))?.seen ?? [];
  }

  /** The `origin` of the invocation that recorded this call's step. */
  async originOf(id: string): Promise<unknown> {
    return (await this.#recordBehind(id))?.origin;
  }

  /** Whether the call's step was replayed or recorded here, so that the run has just been read or written. */
  hasHandled(id: string): boolean {
    return this.#handled.has(id);
  }

  async #recordBehind(id: string): Promise<StepRecord<Reply> | undefined> {
    if (this.#handled.has(id)) return this.#handled.get(id);
    const claim = await readStep<Claim>(this.#trajectory, claimKey(id), false);
    if (!claim) return undefined;
    const read = (key: string) => readRecord<Reply>(this.#trajectory, key, true);
    const found = await read(claim.shared);
    return found && sharesNoTool(found, this.#owner.toolNames) ? read(claim.own) : found;
  }

  #newRecord(reply: Reply, question: Question<Reply>, { seen }: Conversation): StepRecord<Reply> {
    const { format, tools, offered, identities, place, regenerate } = question;
    const uses = [...new Set(format.callsOf(reply).map(({ name }) => name))].filter((name) => offered.includes(name));
    const needsSeen = uses.some((name) => this.#owner.repeatsWhenSeen(name));
    return {
      tools,
      nonce: randomUUID(),
      reply,
      identities,
      uses,
      place,
      regenerate,
      origin: this.#options.origin,
      seen: needsSeen ? [...seen] : undefined,
    };
  }

  #replay(record: StepRecord<Reply>): Reply {
    this.#options.onReplay?.({ type: "reply", runId: this.#trajectory.runId });
    return this.#remember(record);
  }

  #remember(record: StepRecord<Reply>): Reply {
    for (const { id } of this.#owner.format.callsOf(record.reply)) {
      this.#handled.set(id, record);
      if (this.#handled.size > MAX_REMEMBERED_CALLS) this.#handled.delete(this.#handled.keys().next().value as string);
    }
    return record.reply;
  }
}
