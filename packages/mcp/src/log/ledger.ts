import { OncewardError, type Runtime } from "@onceward/core";
import { type Environment, environmentOf } from "@onceward/core/adapter";
import type { GuardLimits } from "../config/settings.ts";
import { type Host, isPresent, isSeparate, LocalHosts } from "./hosts.ts";
import {
  EMPTY_LEDGER,
  isUnchanged,
  type LedgerState,
  type OwedCall,
  type PruningProgress,
  WAITING,
  withCalls,
  withOwed,
  without,
  withSighting,
} from "./ledger-state.ts";
import { type Change, SharedValue } from "./shared-value.ts";

// They must all fit in one record.
export const MAX_OWED = 1_000;
const READS_PER_COUNT = 50;
// A host that has just connected waits this long, at most, to learn that it is not another's restart.
const PULSE_MS = 500;
// After this, a lost reply's holder is noted only as often as keeps its lease.
const QUICK_PULSES_FOR_MS = 60_000;

type Edit = (state: LedgerState, now: number) => LedgerState;

/** What a host wants a call for. */
export interface Wanted {
  action: string;
  isWrite: boolean;
  host: Host;
  /** The id of the call, if it is a new one. */
  call: string;
  /** The ledger's `shelved` when the waiting list was searched. */
  shelved: number;
}

export type Finding =
  | { is: "opened"; owed: OwedCall; rolled: boolean }
  /** Calls of this action that the host may take up. */
  | { is: "owed"; calls: OwedCall[]; state: LedgerState }
  /** A holder of this action has not been seen since the host connected. It will be, or its lease will lapse. */
  | { is: "undecided" }
  /** The waiting list has to be searched again. */
  | { is: "outdated" };

/** Which run a server's calls go to, and which replies its hosts are still owed. All guards of one name share it. */
export class Ledger {
  readonly hosts: LocalHosts;
  /** The ids of the calls that this process is working on. */
  readonly held = new Set<string>();
  readonly #value: SharedValue<LedgerState>;
  readonly #environment: Environment;
  readonly #limits: GuardLimits;
  /** What this process knows and the store does not yet, by call or host. It is saved with the next change. */
  readonly #unsaved = new Map<string, { number: number; news: Edit }>();
  /** The number of the last news that a state includes, so that a batch of changes applies each piece once. */
  readonly #included = new WeakMap<LedgerState, number>();
  #newsCount = 0;
  readonly #saving = new Set<Promise<void>>();
  /** Reads are counted in along with the next write, or many at a time, so that most cost no append here. */
  #uncounted = 0;
  #isPulsing = false;

  constructor(runtime: Runtime, name: string, limits: GuardLimits) {
    this.hosts = new LocalHosts(runtime.id);
    this.#value = new SharedValue(runtime, `mcp/${name}`, EMPTY_LEDGER);
    this.#environment = environmentOf(runtime);
    this.#limits = limits;
  }

  get lastKnown(): LedgerState {
    return this.#value.lastKnown;
  }

  read(): Promise<LedgerState> {
    return this.#update((state) => ({ state, answer: state }));
  }

  /** Whether, as far as this process knows, the host has missed the reply to a call of this action. */
  owesReply(action: string, host: Host): boolean {
    return this.lastKnown.owed.some(
      (owed) => owed.action === action && owed.holder === host.id && !this.held.has(owed.call),
    );
  }

  /** Finds the calls that a request may be a retry of, or else opens a new one. A new write is owed at once. */
  async findOrOpen({ action, isWrite, host, call, shelved }: Wanted): Promise<Finding> {
    const { callsPerRun, leaseMs } = this.#limits;
    const counted = isWrite || ++this.#uncounted >= Math.min(READS_PER_COUNT, callsPerRun);
    const calls = counted ? this.#uncounted + Number(isWrite) : 0;
    if (counted) this.#uncounted = 0;

    return this.#update<Finding>((state, now) => {
      if ((state.shelved ?? 0) !== shelved) return { state, answer: { is: "outdated" } };
      const isAnothers = ({ holder }: OwedCall) =>
        holder !== host.id &&
        (this.hosts.includes(holder) ? this.hosts.connected.has(holder) : isPresent(state, holder, now, leaseMs));
      const earlier = state.owed.filter((owed) => owed.action === action && !this.held.has(owed.call));
      const free = earlier.filter((owed) => !isAnothers(owed));
      const isSurelyAnothers = ({ holder }: OwedCall) =>
        this.hosts.includes(holder) || isSeparate(state, holder, { ...host, isAnonymous: false });
      // A restart that took up another's call would leave its own reply behind, and that other would call afresh.
      const mayBeRestart = earlier.some((owed) => isAnothers(owed) && !isSurelyAnothers(owed));
      const hasOwn = free.some(({ holder }) => holder === host.id);
      if (mayBeRestart && !hasOwn) return { state, answer: { is: "undecided" } };
      if (free.length > 0) return { state, answer: { is: "owed", calls: free, state } };

      if (isWrite && state.owed.length >= MAX_OWED) {
        throw new OncewardError(
          "limit-exceeded",
          `${MAX_OWED} writes are under way or have a reply that no host got. Send fewer at once, or lower replayForMs.`,
        );
      }
      const next = withCalls(state, calls, callsPerRun, now);
      const owed = { action, run: next.run.number, call, holder: host.id, at: now };
      const answer = { is: "opened", owed, rolled: owed.run !== state.run.number } as const;
      return { state: isWrite ? heldBy(host, next, owed, now) : next, answer };
    });
  }

  /** Gives a call to a host, unless someone has taken it up since it was read. */
  adopt(read: OwedCall, host: Host): Promise<OwedCall | undefined> {
    return this.#update((state, now) => {
      if (!state.owed.some((owed) => isUnchanged(owed, read))) return { state, answer: undefined };
      const owed = { ...read, holder: host.id, at: now };
      return { state: heldBy(host, state, owed, now), answer: owed };
    });
  }

  /** Drops a call, unless someone has taken it up since it was read. */
  forget(read: OwedCall): Promise<void> {
    return this.#change((state) => without(state, (owed) => isUnchanged(owed, read)));
  }

  /** Notes that a call awaits approval, unless someone has taken it up since it was read. */
  markWaiting(read: OwedCall): Promise<void> {
    return this.#change((state) =>
      state.owed.some((owed) => isUnchanged(owed, read)) ? withOwed(state, { ...read, holder: WAITING }) : state,
    );
  }

  /** Drops a call that is now on the waiting list, like {@link forget}. */
  noteShelved(read: OwedCall): Promise<void> {
    return this.#change((state) => ({
      ...without(state, (owed) => isUnchanged(owed, read)),
      shelved: (state.shelved ?? 0) + 1,
    }));
  }

  /** Takes a call back from the waiting list. Its new time keeps a move that is half done from dropping it. */
  unshelve(shelved: OwedCall): Promise<void> {
    return this.#change((state, now) =>
      state.owed.some(({ call, holder }) => call === shelved.call && holder !== WAITING)
        ? state
        : withOwed(state, { ...shelved, at: Math.max(now, shelved.at + 1) }),
    );
  }

  /** Leaves a run that was pruned. */
  leaveRun(run: number): Promise<void> {
    return this.#change((state) => ({
      ...without(state, (owed) => owed.run === run),
      ...(state.run.number === run && { run: { ...state.run, openedAt: 0 } }),
    }));
  }

  notePruning(pruning: PruningProgress): Promise<void> {
    return this.#change((state) => (pruning.next >= (state.pruning?.next ?? 0) ? { ...state, pruning } : state));
  }

  /** The host has its reply. */
  settle({ call }: OwedCall): Promise<void> {
    return this.#save(call, (state) =>
      without(state, (owed) => owed.call === call && this.hosts.includes(owed.holder)),
    );
  }

  /** Lists a call under a host, as `WAITING` or under `NOBODY`, unless another process has taken it up. */
  owe(owed: OwedCall, to: Host | string): Promise<void> {
    return this.#save(owed.call, (state, now) => {
      if (state.owed.some(({ call, holder }) => call === owed.call && !this.hosts.includes(holder))) return state;
      return typeof to === "string"
        ? withOwed(state, { ...owed, holder: to, at: now })
        : heldBy(to, state, { ...owed, holder: to.id, at: now }, now);
    });
  }

  /** From now on, other hosts may take up this one's calls. */
  hostLeaves(host: Host): void {
    if (host.hasLeft) return;
    this.hosts.remove(host);
    const mayHoldCalls = this.held.size > 0 || this.#saving.size > 0 || host.id in (this.lastKnown.hosts ?? {});
    if (mayHoldCalls && !host.isAnonymous) void this.#save(host.id, (state, now) => withSighting(state, host, now));
  }

  /** Waits for the news that is being saved. */
  async flush(): Promise<void> {
    await Promise.all(this.#saving);
  }

  #save(about: string, news: Edit, background = false): Promise<void> {
    this.#unsaved.set(about, { number: ++this.#newsCount, news });
    const saving = this.#update((state) => ({ state, answer: undefined }), background).catch(() => {});
    if (!background) this.#saving.add(saving);
    return saving.finally(() => this.#saving.delete(saving));
  }

  #change(change: Edit): Promise<void> {
    return this.#update((state, now) => ({ state: change(state, now), answer: undefined }));
  }

  async #update<Answer>(change: Change<LedgerState, Answer>, background = false): Promise<Answer> {
    const { answer, upTo } = await this.#value.update((given, now) => {
      const included = this.#included.get(given) ?? 0;
      let known = given;
      for (const { number, news } of this.#unsaved.values()) if (number > included) known = news(known, now);
      const { state, answer } = change(known, now);
      this.#included.set(state, this.#newsCount);
      return { state, answer: { answer, upTo: this.#newsCount } };
    }, background);
    for (const [about, { number }] of this.#unsaved) if (number <= upTo) this.#unsaved.delete(about);
    this.#keepPulsing();
    return answer;
  }

  /** While a connected host holds a call, notes again and again that it is alive. A quick call is over before the first time. */
  #keepPulsing(): void {
    if (this.#isPulsing || this.#holders().size === 0) return;
    this.#isPulsing = true;
    const pulse = async () => {
      const now = this.#environment.now();
      const due = [...this.#holders()].filter(
        ([{ id }, everyMs]) => now - (this.lastKnown.hosts?.[id] ?? 0) >= everyMs,
      );
      await Promise.all(due.map(([host]) => this.#save(host.id, (state, at) => withSighting(state, host, at), true)));
      this.#isPulsing = false;
      this.#keepPulsing();
    };
    this.#environment.setTimer(pulse, Math.min(PULSE_MS, this.#limits.leaseMs / 3) / 2, true);
  }

  /** The connected hosts that hold a call, and how often each has to be noted. */
  #holders(): Map<Host, number> {
    const { leaseMs, replayForMs } = this.#limits;
    const now = this.#environment.now();
    const holders = new Map<Host, number>();
    for (const { holder, call, at } of this.lastKnown.owed) {
      const host = this.hosts.connected.get(holder);
      const ageMs = this.held.has(call) ? 0 : now - at;
      if (!host || ageMs >= replayForMs) continue;
      const everyMs = Math.min(ageMs < QUICK_PULSES_FOR_MS ? PULSE_MS : Infinity, leaseMs / 3);
      holders.set(host, Math.min(everyMs, holders.get(host) ?? Infinity));
    }
    return holders;
  }
}

function heldBy(host: Host, state: LedgerState, owed: OwedCall, now: number): LedgerState {
  const listed = withOwed(state, owed);
  return host.isAnonymous ? listed : withSighting(listed, host, now);
}
