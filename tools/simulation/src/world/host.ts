import type { Environment } from "@onceward/core/adapter";
import { type Core, release1 } from "../releases.ts";
import { HOUR_MS, LEASE_MS, SETTLE_MS } from "../settings.ts";
import type { World } from "./world.ts";

/** A process, with a clock of its own. Nothing reaches it while it is frozen, or after it has crashed. */
export class Host {
  readonly world: World;
  readonly name: string;
  readonly core: Core;
  readonly isRelease1: boolean;
  readonly skewMs: number;
  readonly version: string;
  /** The version of `upsert` for which it holds an idempotency proof. */
  readonly provedVersion: string | undefined;
  isAlive = true;
  thawsAt = 0;
  /** A fault has slowed it, so that it may have missed a deadline through no fault of core's. */
  wasDisturbed = false;
  /** When another writer last took the position that it was appending to. */
  lostRaceAt = 0;
  cutOffUntil = 0;
  /** Until when it was last frozen, or waiting on a request to the journal that failed. The gate plays no part. */
  outOfTouchUntil = 0;
  drainsFrom = Infinity;
  onCrash: (() => void) | undefined;

  constructor(world: World, name: string) {
    this.world = world;
    this.name = name;
    this.core = world.nextCore();
    this.isRelease1 = this.core === release1;
    this.skewMs = world.strikes("skew", 0.5) ? world.random.between(-2 * LEASE_MS, 2 * LEASE_MS) : 0;
    if (name.startsWith("agent") && world.strikes("clock-ahead", 0.1)) this.skewMs = 24 * HOUR_MS;
    world.ledger.hasSkew ||= this.skewMs !== 0;
    this.version = String(world.version);
    this.provedVersion = world.random.pick([undefined, "1", this.version, this.version]);
    world.ledger.trace?.(
      name,
      `starts${this.isRelease1 ? " on release 1" : ""}, with version ${this.version} and its clock ${this.skewMs} ms ahead`,
    );
  }

  now(): number {
    return this.world.clock.now + this.skewMs;
  }

  after(delayMs: number, callback: () => void): () => void {
    return this.world.clock.after(delayMs, callback, this);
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
      this.outOfTouchUntil = Math.max(this.outOfTouchUntil, this.thawsAt);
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

  /** An error without one of these codes is a violation, unless it is release 1's refusal of a new kind of node. */
  expect(error: unknown, ...codes: string[]): string {
    const { ledger } = this.world;
    const isRefusal = ledger.hasNewKinds && Object(error).code === "format-too-new";
    return isRefusal && ledger.pardons(this, "refused a run") ? "format-too-new" : ledger.expect(error, ...codes);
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
