import { OncewardError, type Trajectory } from "@onceward/core";
import { digest, readSteps, recordSteps } from "@onceward-dev/agent-guard";
import type { UIMessage } from "ai";

/** A user's message as the journal keeps it: in hashes. An edit or a regeneration is a new turn. */
interface TurnRecord {
  message: string;
  content: string;
  /** The user's first message, and the latest ones before this one. */
  earlier: string[];
  /** The turns that this one takes the place of. */
  replaces: number[];
}

/** The turn that a request belongs to. */
export interface Turn {
  number: number;
  scope: string;
  /** Set if the same message has been answered before, and a new answer is wanted. */
  regenerate: string | undefined;
  /** The turns that put this very message to the model, whose calls a replay will show. */
  same: number[];
}

const EARLIER_MESSAGES = 20;
const MAX_TURNS = 10_000;
const TURNS_AT_ONCE = 64;
const MAX_LOST_RACES = 50;

const turnKey = (number: number) => `chat-turn:${number}`;
const short = (value: unknown) => digest(value).slice(0, 16);

/** Finds the turn of the last message from the user, and records it if it is new. */
export async function enterTurn(trajectory: Trajectory, messages: UIMessage[], regenerates: boolean): Promise<Turn> {
  const said = messages
    .filter(({ role }) => role === "user")
    .map(({ id, parts }) => ({ message: short(id), content: short(parts.map(contentOf)) }));
  const last = said.at(-1);
  if (!last) throw new OncewardError("invalid-request", "The chat has no message from the user. Send one.");
  const before = said.slice(0, -1).map(({ message }) => message);
  const earlier = before.filter((_, index) => index === 0 || index >= before.length - EARLIER_MESSAGES);
  const history = new Map(said.map(({ message, content }) => [message, content]));

  function isReplaced(turn: TurnRecord): boolean {
    if (history.has(turn.message)) return turn.message === last?.message || history.get(turn.message) !== turn.content;
    // A missing message was removed if what came before it is still here. Otherwise the history is only cut short.
    return messages.length === 1 || turn.earlier.some((message) => history.has(message));
  }

  for (let lost = 0; lost < MAX_LOST_RACES; lost++) {
    const turns = await readTurns(trajectory, lost > 0);
    const replaced = replacedAmong(turns);
    const same = numbersOf(turns, ({ message, content }) => message === last.message && content === last.content);
    const turnOf = (number: number): Turn => ({
      number,
      scope: `${last.message}:${last.content}`,
      regenerate: number === (same[0] ?? number) ? undefined : turnKey(number),
      same,
    });

    const known = same.at(-1);
    // A stale tab that answers a confirmation must not bring its turn back.
    const continues = messages.at(-1)?.role === "assistant";
    if (known !== undefined && !regenerates && (continues || !replaced.has(known))) return turnOf(known);
    if (turns.length >= MAX_TURNS) {
      throw new OncewardError("limit-exceeded", `A chat has at most ${MAX_TURNS} turns. Start a new one.`);
    }
    const replaces = numbersOf(turns, isReplaced).filter((number) => !replaced.has(number));
    const record: TurnRecord = { ...last, earlier, replaces };
    if (await recordSteps(trajectory, [[turnKey(turns.length), record]])) return turnOf(turns.length);
  }
  throw new OncewardError("in-progress", "Other requests keep writing to this chat. Send the message again.");
}

/** The turns that were edited away or regenerated, as of the run's last read or append. */
export async function replacedTurns(trajectory: Trajectory): Promise<Set<unknown>> {
  return replacedAmong(await readTurns(trajectory, true));
}

const replacedAmong = (turns: TurnRecord[]) => new Set(turns.flatMap(({ replaces }) => replaces));

function numbersOf(turns: TurnRecord[], test: (turn: TurnRecord) => boolean): number[] {
  return turns.flatMap((turn, number) => (test(turn) ? [number] : []));
}

function contentOf(part: UIMessage["parts"][number]): unknown {
  if (part.type === "text") return part.text;
  if (part.type === "file") return part.url || part.providerReference;
  return "data" in part ? part.data : part.type;
}

async function readTurns(trajectory: Trajectory, cached: boolean): Promise<TurnRecord[]> {
  const turns: TurnRecord[] = [];
  for (let from = 0; turns.length === from; from += TURNS_AT_ONCE) {
    const keys = Array.from({ length: TURNS_AT_ONCE }, (_, index) => turnKey(from + index));
    const page = await readSteps(trajectory, keys, { cached: cached || from > 0 });
    turns.push(...(page.filter(Boolean) as TurnRecord[]));
  }
  return turns;
}
