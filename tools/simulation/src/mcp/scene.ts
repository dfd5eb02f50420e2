import { type McpGuardOptions, mcpGuard } from "@onceward/mcp";
import { builtCore } from "../releases.ts";
import { Host } from "../world/host.ts";
import { Random } from "../world/random.ts";
import { FAULTS, World } from "../world/world.ts";
import type { Connection } from "./connection.ts";

/** `send` is a plain write. The others are named for their settings, and `task` runs as one. */
export const TOOLS = ["send", "send", "send", "keyed", "approved", "stoppable", "task", "read"] as const;
export type Tool = (typeof TOOLS)[number];

const STORE_AND_PROCESS_FAULTS = FAULTS.filter((fault) =>
  ["crash", "freeze", "lost-reply", "late-append", "outage", "tool-hangs", "tool-throws"].includes(fault),
);
export const HABITS = ["cancels", "times-out", "restarts", "kills", "skewed"] as const;

/** One thing that a window's agent wants done, however often it has to ask. */
export interface Intent {
  tool: Tool;
  order: string;
  /** The same for all intents with this tool and order. */
  action: string;
}

/** A call that reached a server. Times are true ones. */
export interface Invocation {
  id: number;
  intent: Intent;
  connection: Connection;
  /** The guard's id for it, as policy heard it. */
  callId: string | undefined;
  hadEffect: boolean;
  /** It can have no effect any more. */
  isOver: boolean;
  /** The guard was given its result. */
  isAnswered: boolean;
  /** An operator has begun to answer for it. */
  isResolved: boolean;
}

/** Breaks the guard from outside, to show that the checks can fail. */
export type Sabotage = (options: McpGuardOptions & { name: string }) => typeof options;

/** What one seed's windows share, and what really happened among them. */
export class Scene {
  readonly world: World;
  readonly habits: ReadonlySet<(typeof HABITS)[number]>;
  readonly store = builtCore.memoryStore();
  readonly callsPerRun: number;
  readonly connections: Connection[] = [];
  readonly intents: Intent[] = [];
  readonly invocations: Invocation[] = [];
  /** By action: the results that were written to a host which, for all that the guard could know, took them. */
  readonly unheard = new Map<string, number>();
  readonly approvals = new Map<string, Set<string>>();
  readonly #sabotage: Sabotage;

  constructor(seed: number, isTraced: boolean, sabotage: Sabotage = (options) => options) {
    const dice = new Random(~seed);
    const share = dice.pick([0, 0.2, 0.5]);
    const faults = STORE_AND_PROCESS_FAULTS.filter(() => dice.chance(share));
    this.world = new World(builtCore, seed, { isTraced, faults });
    this.world.ledger.isBesideRelease1 = false;
    this.habits = new Set(HABITS.filter(() => dice.chance(0.45)));
    this.callsPerRun = dice.pick([1, 3, 1_000]);
    this.#sabotage = sabotage;
  }

  /** A process that no fault strikes, for those who watch and mend. */
  steadyHost(name: string): Host {
    return Object.assign(new Host(this.world, name), { step: () => true });
  }

  guard(options: McpGuardOptions & { name: string }) {
    return mcpGuard(this.#sabotage(options));
  }

  excuse({ action }: Intent, why: string): void {
    this.unheard.set(action, (this.unheard.get(action) ?? 0) + 1);
    this.world.ledger.count("excused", why);
    this.world.ledger.trace?.("checker", `excuses one repeat of ${action}: ${why}`);
  }
}
