import { digest } from "./digest.ts";

/**
 * What identifies a step: the part of a model's input that a restart reproduces. System prompts are left out, as they
 * may hold the time, and so are the contents of tool results, which a replay may word differently.
 */
export class Conversation {
  /** Every call that was made or answered. Their order is left out, as an approval pause changes it. */
  readonly callIds = new Set<string>();
  /** The calls whose results the model is about to see for the first time. */
  justAnswered: string[] = [];
  readonly #said: { role: string; text: string }[] = [];

  /** Adjacent pieces are joined, since streaming and stored histories split the same words differently. */
  say(role: string, content: unknown): void {
    const text = typeof content === "string" ? content : digest(content);
    const last = this.#said.at(-1);
    if (text === "") return;
    if (role === "assistant" && last?.role === role) last.text += text;
    else this.#said.push({ role, text });
    this.justAnswered = [];
  }

  call(id: string): void {
    this.callIds.add(id);
    this.justAnswered = [];
  }

  answer(id: string): void {
    this.callIds.add(id);
    this.justAnswered.push(id);
  }

  key(scope: string | undefined): string {
    return digest([scope, this.#said, [...this.callIds].sort()]);
  }
}
