import type { LedgerState } from "./ledger-state.ts";

/** The client at the far end of one connection. */
export interface Host {
  readonly id: string;
  readonly connectedAt: number;
  /** Over stateless HTTP, where hosts cannot be told apart. Those of one guard share an id, and are never noted as alive. */
  readonly isAnonymous: boolean;
  hasLeft: boolean;
}

/**
 * Whether a holder was seen alive after this host connected. Then this host is not its restart, so its calls are no
 * retries of the holder's in other words, and need not wait for them.
 */
export function isSeparate(state: LedgerState, holder: string, host: Host): boolean {
  return !host.isAnonymous && Math.abs(state.hosts?.[holder] ?? 0) > host.connectedAt;
}

/** Whether a holder's calls are still its own. One of release 1, or an anonymous one, keeps none to itself. */
export function isPresent(state: LedgerState, holder: string, now: number, leaseMs: number): boolean {
  const seenAt = state.hosts?.[holder] ?? 0;
  return seenAt > 0 && now - seenAt < leaseMs;
}

/** The hosts of one guard. Their ids begin alike, so that the guard knows them again after they have left. */
export class LocalHosts {
  readonly connected = new Map<string, Host>();
  /** Holds a call that this guard works on, without keeping it from any host. */
  readonly anyone: Host;
  readonly #prefix: string;
  #count = 0;

  constructor(runtimeId: string) {
    // Short, as a thousand calls and their holders must fit in one record.
    this.#prefix = `${runtimeId.slice(-12)}.`;
    this.anyone = this.add(0, true);
  }

  add(connectedAt: number, isAnonymous: boolean): Host {
    const id = this.#prefix + (isAnonymous ? 0 : ++this.#count).toString(36);
    const host = { id, connectedAt, isAnonymous, hasLeft: false };
    if (!isAnonymous) this.connected.set(id, host);
    return host;
  }

  remove(host: Host): void {
    host.hasLeft = true;
    this.connected.delete(host.id);
  }

  includes(holder: string): boolean {
    return holder.startsWith(this.#prefix);
  }
}
