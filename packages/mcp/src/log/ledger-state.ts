import { DAY_MS } from "../config/settings.ts";

/** In a holder's place: the call awaits approval, and cannot start until a host takes it up. */
export const WAITING = "waiting";
/** In a holder's place: any host may take the call up. */
export const NOBODY = "nobody";

/** A call whose final reply no host has had. */
export interface OwedCall {
  /** The fingerprint of its tool and arguments. */
  readonly action: string;
  readonly run: number;
  readonly call: string;
  /** The host that last took it up, and when. */
  readonly holder: string;
  readonly at: number;
}

/** How far old runs have been pruned. */
export interface PruningProgress {
  /** The oldest run that has not been dealt with. */
  readonly next: number;
  /** When that run's last call was sealed, if it has been looked at and was too young. */
  readonly lastCallAt?: number;
  /** Earlier runs that were still in use at their turn. */
  readonly skipped: readonly number[];
}

/** The value of `mcp/<name>`. Release 1 knows only `run` and `owed`, and carries the rest along. */
export interface LedgerState {
  readonly run: { readonly number: number; readonly openedAt: number; readonly calls: number };
  readonly owed: readonly OwedCall[];
  /** When each holder was last seen connected. The time is negated once it has left. */
  readonly hosts?: Readonly<Record<string, number>>;
  /** How many calls have ever been moved to the waiting list. */
  readonly shelved?: number;
  readonly pruning?: PruningProgress;
}

export const EMPTY_LEDGER: LedgerState = { run: { number: 0, openedAt: 0, calls: 0 }, owed: [] };

export const runIdOf = (run: number): string => `calls-${String(run).padStart(6, "0")}`;

/** Counts calls into the current run, or into a new one if that is full or a day old. */
export function withCalls(state: LedgerState, calls: number, callsPerRun: number, now: number): LedgerState {
  const { run } = state;
  if (run.calls >= callsPerRun || now - run.openedAt >= DAY_MS) {
    return { ...state, run: { number: run.number + 1, openedAt: now, calls } };
  }
  return calls === 0 ? state : { ...state, run: { ...run, calls: run.calls + calls } };
}

/** Lists a call, in its old place if it has one. */
export function withOwed(state: LedgerState, owed: OwedCall): LedgerState {
  const index = state.owed.findIndex(({ call }) => call === owed.call);
  return withList(state, index < 0 ? [...state.owed, owed] : state.owed.with(index, owed));
}

export function without(state: LedgerState, isDropped: (owed: OwedCall) => boolean): LedgerState {
  const owed = state.owed.filter((each) => !isDropped(each));
  return owed.length === state.owed.length ? state : withList(state, owed);
}

/** Notes a sign of a host's life, or that it has left. Only the holders of calls are noted. */
export function withSighting(state: LedgerState, host: { id: string; hasLeft: boolean }, now: number): LedgerState {
  if (!state.owed.some(({ holder }) => holder === host.id)) return state;
  const before = state.hosts?.[host.id];
  const seenAt = host.hasLeft ? -Math.abs(before ?? 1) : now;
  return seenAt === before ? state : { ...state, hosts: { ...state.hosts, [host.id]: seenAt } };
}

/** Whether nobody has taken the call up since it was read. */
export function isUnchanged(owed: OwedCall, read: OwedCall): boolean {
  return owed.call === read.call && owed.at === read.at && owed.holder === read.holder;
}

function withList(state: LedgerState, owed: readonly OwedCall[]): LedgerState {
  const holders = new Set(owed.map(({ holder }) => holder));
  const hosts = Object.entries(state.hosts ?? {}).filter(([id]) => holders.has(id));
  return { ...state, owed, hosts: Object.fromEntries(hosts) };
}
