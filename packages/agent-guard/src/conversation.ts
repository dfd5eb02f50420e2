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

  answer(id: string): void {
    this.callIds.add(id);
    this.#awaitingReply.clear();
    this.justAnswered.push(id);
  }

  key(scope: string | undefined): string {
    return digest([scope, this.#said, [...this.callIds].sort()]);
  }
}
