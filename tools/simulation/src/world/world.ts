import type * as Main from "@onceward/core";
import type * as Adapter from "@onceward/core/adapter";
import { Ledger } from "../judge/ledger.ts";
import { Clock } from "./clock.ts";
import { Random } from "./random.ts";

/** The core under test: the built one, or a copy with a rule broken. */
export type Core = typeof Main & typeof Adapter;

export const FAULTS = [
  "crash",
  "freeze",
  "skew",
  "lost-reply",
  "late-append",
  "outage",
  "tool-throws",
  "tool-hangs",
  "slow-provider",
  "broken-gate",
  "broken-sink",
  "broken-policy",
  "policy-change",
  "deploy",
  "forged-approval",
  "lost-run",
] as const;

export type Fault = (typeof FAULTS)[number];

/** A change to the journal. That of a prune has the tombstone, and the position of the last record, which stays. */
export interface Write {
  stream: string;
  position: number;
  record: string;
  mark: "open" | "not open" | "pruned";
}

/** Everything that one seed's hosts share. */
export class World {
  readonly core: Core;
  readonly random: Random;
  readonly clock = new Clock();
  readonly ledger: Ledger;
  readonly faults: ReadonlySet<Fault>;
  /** No fault strikes while this is set. */
  isCalm = true;
  outageUntil = 0;
  /** The version of the tools that a new host gets. */
  version = 1;
  readonly streams = new Map<string, { records: (string | undefined)[]; isOpen: boolean }>();
  readonly writes: Write[] = [];
  readonly leases = new Map<string, Map<string, number>>();

  constructor(core: Core, seed: number, isTraced: boolean) {
    this.core = core;
    this.random = new Random(seed);
    this.ledger = new Ledger(this.clock, isTraced);
    const share = this.random.pick([0.15, 0.35, 0.6]);
    this.faults = new Set(FAULTS.filter(() => this.random.chance(share)));
  }

  strikes(fault: Fault, probability: number): boolean {
    if (this.isCalm || !this.faults.has(fault) || !this.random.chance(probability)) return false;
    this.ledger.count(`fault: ${fault}`);
    return true;
  }
}
