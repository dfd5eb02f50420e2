import { digest } from "./digest.ts";

/**
 * What identifies a step: the part of a model's input that a restart reproduces. System prompts are left out, as they
 * may hold the time, and so are the contents of tool results, which a replay may word differently.
 */
export class Conversation {
  /** Every call that was made or answered. Their order is left out, as an approval pause changes it. */
  readonly callIds = new Set<string>();
  /** The calls that were answered since the model last spoke, whether or not the user has spoken since. */
  justAnswered: string[] = [];
  /** The calls whose results the model can read. */
  readonly seen = new Set<string>();
  readonly #identities = new Map<string, unknown[]>();
  readonly #said: { role: string; text: string }[] = [];
  /** What the user has said with no reply yet. A session keeps the input of a run that failed, so a retry repeats it. */
  readonly #awaitingReply = new Set<string>();

  /** Adjacent pieces are joined, since streaming and stored histories split the same words differently. */
  say(role: string, content: unknown): void {
    const text = typeof content === "string" ? content : digest(content);
    const last = this.#said.at(-1);
    if (role !== "user") this.#awaitingReply.clear();
    else if (this.#awaitingReply.has(text)) return;
    else this.#awaitingReply.add(text);
    if (text === "") return;
    if (role === "assistant" && last?.role === role) last.text += text;
    else this.#said.push({ role, text });
    if (role === "assistant") this.justAnswered = [];
  }

  call(id: string): void {
    this.callIds.add(id);
    this.#awaitingReply.clear();
    this.justAnswered = [];
  }

  /** An error is no sight of a result: the call may have succeeded since. */
  answer(id: string, { isError = false } = {}): void {
    this.callIds.add(id);
    if (!isError) this.seen.add(id);
    this.#awaitingReply.clear();
    this.justAnswered.push(id);
  }

  /**
   * Adds something that tells this step from one that reads the same, such as a message's id. It must be the same after
   * a restart. It goes into the step's value and not its key, so that a step recorded without it still matches.
   */
  identify(name: string, value: unknown): void {
    if (value === undefined) return;
    const values = this.#identities.get(name) ?? [];
    values.push(value);
    this.#identities.set(name, values);
  }

  identities(): Record<string, string> {
    const names = [...this.#identities.keys()].sort();
    return Object.fromEntries(names.map((name) => [name, digest(this.#identities.get(name))]));
  }

  key(scope: string | undefined): string {
    return digest([scope, this.#said, [...this.callIds].sort()]);
  }
}
