import type { Environment } from "@onceward/core/adapter";
import { LEASE_MS, SETTLE_MS } from "../settings.ts";
import type { World } from "./world.ts";

/** A process, with a clock of its own. Nothing reaches it while it is frozen, or after it has crashed. */
export class Host {
  readonly world: World;
  readonly name: string;
  readonly skewMs: number;
  readonly version: string;
  /** The version of `upsert` for which it holds an idempotency proof. */
  readonly provedVersion: string | undefined;
  isAlive = true;
  thawsAt = 0;
  /** A fault has slowed it, so that it may have missed a deadline through no fault of core's. */
  wasDisturbed = false;
  cutOffUntil = 0;
  onCrash: (() => void) | undefined;

  constructor(world: World, name: string) {
    this.world = world;
    this.name = name;
    this.skewMs = world.strikes("skew", 0.5) ? world.random.between(-2 * LEASE_MS, 2 * LEASE_MS) : 0;
    this.version = String(world.version);
    this.provedVersion = world.random.pick([undefined, "1", this.version, this.version]);
    world.ledger.trace?.(name, `starts, with version ${this.version} and its clock ${this.skewMs} ms ahead`);
  }

  now(): number {
    return this.world.clock.now + this.skewMs;
  }

  after(delayMs: number, callback: () => void): () => void {
    const { clock } = this.world;
    const deliver = () => {
      if (!this.isAlive) return;
      if (clock.now < this.thawsAt) cancel = clock.after(this.thawsAt - clock.now, deliver);
      else callback();
    };
    let cancel = clock.after(delayMs, deliver);
    return () => cancel();
  }

  sleep(delayMs: number): Promise<void> {
    return new Promise((resolve) => this.after(delayMs, resolve));
  }

  /** Called before whatever leaves the process, and whatever comes back. Says whether it is still alive. */
  step(): boolean {
    const { world } = this;
    if (this.isAlive && world.strikes("crash", 0.008)) this.crash();
    if (this.isAlive && world.strikes("freeze", 0.008)) {
      const frozenMs = world.random.between(LEASE_MS / 4, 3 * (LEASE_MS + SETTLE_MS));
      this.thawsAt = Math.max(this.thawsAt, world.clock.now + frozenMs);
      this.wasDisturbed = true;
      world.ledger.trace?.(this.name, `freezes for ${frozenMs} ms`);
    }
    return this.isAlive;
  }

  crash(): void {
    if (!this.isAlive) return;
    this.isAlive = false;
    this.world.ledger.trace?.(this.name, "crashes");
    this.onCrash?.();
  }

  environment(): Environment {
    return {
      now: () => this.now(),
      setTimer: (callback, delayMs) => this.after(delayMs, callback),
      randomUUID: () => this.world.random.id(),
    };
  }
}

export const never = () => new Promise<never>(() => {});
