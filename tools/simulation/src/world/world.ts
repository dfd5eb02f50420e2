import { Judge } from "../judge/judge.ts";
import { Ledger } from "../judge/ledger.ts";
import { type Core, release1 } from "../releases.ts";
import type { Feature } from "../work/feature.ts";
import { FEATURES } from "../work/features.ts";
import { Clock } from "./clock.ts";
import { Random } from "./random.ts";

export const FAULTS = [
  "crash",
  "freeze",
  "skew",
  "clock-ahead",
  "shutdown",
  "lost-reply",
  "late-append",
  "outage",
  "tool-throws",
  "tool-hangs",
  "tool-overruns",
  "tool-never-ends",
  "nested-decline",
  "slow-provider",
  "broken-gate",
  "lost-gate",
  "broken-sink",
  "broken-policy",
  "policy-change",
  "deploy",
  "rollback",
  "new-kind",
  "forged-approval",
  "lost-run",
  "transactions",
  "trips",
] as const;

export type Fault = (typeof FAULTS)[number];

/** A change to the journal. That of a prune has the tombstone, and the position of the last record, which stays. */
export interface Write {
  stream: string;
  position: number;
  record: string;
  mark: "open" | "not open" | "pruned";
}

/** A record, and how it looks to release 1. */
interface Stored {
  text: string;
  forRelease1: string;
}

export interface WorldOptions {
  isTraced?: boolean;
  /** Default: those that the seed picks. */
  faults?: Fault[];
}

const SHARE_OF_TRIPS = 0.25;
const SHARE_BESIDE_RELEASE_1 = 0.25;

/** Everything that one seed's hosts share. */
export class World {
  /** The core under test. A worker may run another. */
  readonly core: Core;
  readonly random: Random;
  readonly clock = new Clock();
  readonly ledger: Ledger;
  readonly judge: Judge;
  readonly features: Feature[];
  readonly faults: ReadonlySet<Fault>;
  /** No fault strikes while this is set. */
  isCalm = true;
  outageUntil = 0;
  /** The version of the tools that a new host gets. */
  version = 1;
  readonly streams = new Map<string, { records: (Stored | undefined)[]; isOpen: boolean }>();
  readonly writes: Write[] = [];
  readonly leases = new Map<string, Map<string, number>>();
  /** Beside release 1, whether that is the one which was deployed last. */
  #isOldDeployed = true;

  constructor(core: Core, seed: number, { isTraced = false, faults }: WorldOptions) {
    this.core = core;
    this.random = new Random(seed);
    this.ledger = new Ledger(this.clock, isTraced);
    const share = this.random.pick([0.15, 0.35, 0.6]);
    this.faults = new Set(
      faults ?? FAULTS.filter((fault) => this.random.chance(fault === "trips" ? SHARE_OF_TRIPS : share)),
    );
    this.ledger.isBesideRelease1 = this.random.chance(SHARE_BESIDE_RELEASE_1) && core !== release1;
    if (this.ledger.isBesideRelease1) this.ledger.count("seeds", "beside release 1");
    this.ledger.booksTrips = this.faults.has("trips") && core !== release1;
    if (this.ledger.booksTrips) this.ledger.count("fault", "trips");
    this.judge = new Judge(this.ledger);
    this.features = FEATURES.map((make) => make(this));
  }

  /** The core that a new host gets. A deploy is gradual, so some get the other release. */
  nextCore(): Core {
    if (this.isCalm || !this.ledger.isBesideRelease1) return this.core;
    return this.random.chance(this.#isOldDeployed ? 0.6 : 0.2) ? release1 : this.core;
  }

  /** Ships new tools on the core under test, or goes back to the last tools and to release 1. */
  deploy(): void {
    this.#isOldDeployed = this.version > 1 && this.strikes("rollback", 0.5);
    this.version += this.#isOldDeployed ? -1 : 1;
  }

  strikes(fault: Fault, probability: number): boolean {
    if (this.isCalm || !this.faults.has(fault) || !this.random.chance(probability)) return false;
    this.ledger.count("fault", fault);
    return true;
  }
}
