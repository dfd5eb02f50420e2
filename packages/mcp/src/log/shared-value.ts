import { OncewardError, type Runtime } from "@onceward/core";
import { openRegister, type Register } from "@onceward/core/adapter";

const FORMAT = 1;
const TRIM_EVERY = 200;
// Core's register takes no longer over an append, so nobody can still be aiming at a position that is dropped.
const TRIM_AFTER_MS = 60_000;

interface Version<State> {
  /** The records before this position are the next to be dropped. */
  mark: { position: number; at: number };
  state: State;
}

/** Pure, as it runs again if another process wrote first. It returns the state that it was given to change nothing. */
export type Change<State, Answer> = (state: State, now: number) => { state: State; answer: Answer };

/** A value in a stream under `mcp/`. It gives core's register the format of the records, and drops the old ones. */
export class SharedValue<State> {
  /** Confirmed, but perhaps behind. */
  lastKnown: State;
  readonly #register: Register<Version<State>>;

  constructor(runtime: Runtime, stream: string, initial: State) {
    this.lastKnown = initial;
    this.#register = openRegister(runtime, stream, {
      initial: { mark: { position: 0, at: 0 }, state: initial },
      encode: ({ mark, state }, nonce) => JSON.stringify({ format: FORMAT, nonce, mark, state }),
      decode: (record) => decode<State>(stream, record),
    });
  }

  async update<Answer>(change: Change<State, Answer>, background = false): Promise<Answer> {
    const { state, answer, dropBefore } = await this.#register.submit((draft) => {
      const { now, position, value } = draft;
      const changed = change(value.state, now);
      const trims =
        changed.state !== value.state &&
        position - value.mark.position > TRIM_EVERY &&
        now - value.mark.at >= TRIM_AFTER_MS;
      if (changed.state !== value.state) {
        draft.value = { mark: trims ? { position: position - 1, at: now } : value.mark, state: changed.state };
      }
      return { ...changed, dropBefore: trims ? value.mark.position : undefined };
    }, background);
    this.lastKnown = state;
    // The next trim makes up for one that fails.
    if (dropBefore) await this.#register.trim(dropBefore, JSON.stringify({ format: FORMAT })).catch(() => {});
    return answer;
  }

  read(): Promise<State> {
    return this.update((state) => ({ state, answer: state }));
  }
}

function decode<State>(stream: string, record: string): Version<State> {
  let version: (Version<State> & { format: unknown }) | undefined;
  try {
    version = JSON.parse(record);
  } catch {}
  if (version?.format === FORMAT && version.state) return { mark: version.mark, state: version.state };
  if (Number(version?.format) > FORMAT) {
    throw new OncewardError("format-too-new", `A newer release wrote ${stream}. Upgrade @onceward/mcp.`);
  }
  throw new OncewardError(
    "journal-corrupt",
    `The last record of ${stream} cannot be read. Give the store's encryption keys if it has any, or restore it from a backup.`,
  );
}
