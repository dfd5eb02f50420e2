import { OncewardError } from "@onceward/core";
import type { Journal } from "@onceward/core/adapter";
import { DAY_MS } from "../config/settings.ts";
import { Register } from "./register.ts";

// They must all fit in one record.
const MAX_OWED = 1_000;
const READS_PER_COUNT = 50;

/** A call whose final reply the host has not had. */
export interface OwedCall {
  /** The fingerprint of its tool and arguments. */
  action: string;
  run: number;
  call: string;
  /** The runtime that last took it up, and when. */
  holder: string;
  at: number;
}

interface State {
  run: { number: number; openedAt: number; calls: number };
  owed: OwedCall[];
}

export const runIdOf = (run: number): string => `calls-${String(run).padStart(6, "0")}`;

/** Which run a server's calls go to, and which replies its hosts are still owed. All guards of one name share it. */
export class Ledger {
  readonly #register: Register<State>;
  readonly #holder: string;
  readonly #callsPerRun: number;
  /** What this process knows and the store does not yet: a call is owed again, or (with no value) no longer. */
  readonly #unsaved = new Map<string, { owed?: OwedCall }>();
  /** Reads are counted in along with the next write, or many at a time, so that most cost no append here. */
  #uncounted = 0;

  constructor(journal: Journal, name: string, holder: string, callsPerRun: number) {
    const empty: State = { run: { number: 0, openedAt: 0, calls: 0 }, owed: [] };
    this.#register = new Register(journal, `mcp/${name}`, empty);
    this.#holder = holder;
    this.#callsPerRun = callsPerRun;
  }

  owed(): Promise<OwedCall[]> {
    return this.#update((state) => [...state.owed]);
  }

  /** An owed call of this action that is not `held`, or else a new one under the id `call`. A new write is owed at once. */
  async findOrOpen(wanted: { action: string; call: string; isWrite: boolean }, held: ReadonlySet<string>) {
    const { action, call, isWrite } = wanted;
    const counted = isWrite || ++this.#uncounted >= Math.min(READS_PER_COUNT, this.#callsPerRun);
    const calls = counted ? this.#uncounted + Number(isWrite) : 0;
    if (counted) this.#uncounted = 0;
    const found = await this.#update((state) => {
      const earlier = state.owed.find((owed) => owed.action === action && !held.has(owed.call));
      if (earlier) return { owed: { ...earlier }, isNew: false, rolled: false };
      if (isWrite && state.owed.length >= MAX_OWED) return undefined;

      const at = Date.now();
      const rolled = state.run.calls >= this.#callsPerRun || at - state.run.openedAt >= DAY_MS;
      if (rolled) state.run = { number: state.run.number + 1, openedAt: at, calls: 0 };
      state.run.calls += calls;
      const owed = { action, run: state.run.number, call, holder: this.#holder, at };
      if (isWrite) state.owed.push({ ...owed });
      return { owed, isNew: true, rolled };
    });
    if (found) return found;
    throw new OncewardError(
      "limit-exceeded",
      `${MAX_OWED} writes are under way, await approval or have a reply that no host got. Send fewer at once, or lower replayForMs.`,
    );
  }

  /** Takes over a call, and says whether it was still owed. Only its holder can settle it. */
  adopt({ call }: OwedCall): Promise<boolean> {
    return this.#update((state) => {
      const owed = state.owed.find((each) => each.call === call);
      if (owed) Object.assign(owed, { holder: this.#holder, at: Date.now() });
      return owed !== undefined;
    });
  }

  /** Drops a call, unless someone has taken it up since it was read. */
  forget({ call, at }: OwedCall): Promise<void> {
    return this.#update((state) => {
      state.owed = state.owed.filter((owed) => owed.call !== call || owed.at !== at);
    });
  }

  /** Leaves a run that was pruned. */
  leave(run: number): Promise<void> {
    return this.#update((state) => {
      if (state.run.number === run) state.run.openedAt = 0;
      state.owed = state.owed.filter((owed) => owed.run !== run);
    });
  }

  /** The host has its reply. If the store is away, that is saved with the next change. */
  settle({ call }: OwedCall): Promise<void> {
    return this.#save(call, {});
  }

  /** The host is owed a reply after all. Saved like {@link settle}. */
  owe(owed: OwedCall): Promise<void> {
    return this.#save(owed.call, { owed: { ...owed, holder: this.#holder, at: Date.now() } });
  }

  flush(): Promise<void> {
    return this.#register.flush();
  }

  #save(call: string, news: { owed?: OwedCall }): Promise<void> {
    this.#unsaved.set(call, news);
    return this.#update(() => {}).catch(() => {});
  }

  async #update<Answer>(change: (state: State) => Answer): Promise<Answer> {
    let saved: [string, { owed?: OwedCall }][] = [];
    const answer = await this.#register.update((state) => {
      saved = [...this.#unsaved];
      for (const [call, news] of saved) {
        const index = state.owed.findIndex((owed) => owed.call === call);
        if (news.owed && index < 0) state.owed.push({ ...news.owed });
        if (!news.owed && state.owed[index]?.holder === this.#holder) state.owed.splice(index, 1);
      }
      return change(state);
    });
    for (const [call, news] of saved) if (this.#unsaved.get(call) === news) this.#unsaved.delete(call);
    return answer;
  }
}
