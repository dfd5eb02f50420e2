import type { Runtime, Trajectory } from "@onceward/core";
import { bypassKey } from "./bypassed-calls.ts";
import { digest } from "./digest.ts";
import { readSteps } from "./steps.ts";

/** Says which step gave out a call id. The step is under `shared` or, if another agent has that key, under `own`. */
export interface Claim {
  shared: string;
  own: string;
  /** The id that the provider gave, if the call goes by another. */
  providerId?: string | undefined;
}

export const claimKey = (id: string) => `call-id:${digest(id)}`;

// Nine letters and digits is the only form that Mistral takes, and the other providers take it too.
const derivedId = (seed: unknown) => digest(seed).replace(/[-_]/g, "").slice(0, 9);
const DERIVED = /^[A-Za-z0-9]{9}$/;

/** The provider's ids for those of these calls that were renamed. Makes no request, so the run must have been read. */
export async function providerIds(trajectory: Trajectory, ids: Iterable<string>): Promise<Map<string, string>> {
  const derived = [...ids].filter((id) => DERIVED.test(id));
  const claims = (await readSteps(trajectory, derived.map(claimKey), { cached: true })) as (Claim | undefined)[];
  return new Map(derived.map((id, index) => [id, claims[index]?.providerId ?? id]));
}

/** The ids of one reply's calls. They are chosen with no request, and claimed in the append that records the reply. */
export class NewCallIds {
  readonly #trajectory: Trajectory;
  readonly #step: string;
  readonly #used: Set<string>;
  readonly #chosen = new Map<string, string>();

  constructor(trajectory: Trajectory, step: string, used: Iterable<string>) {
    this.#trajectory = trajectory;
    this.#step = step;
    this.#used = new Set(used);
  }

  async choose(providerId: string): Promise<string> {
    // Ends, since each round tries an id that has not been tried, and only a collision of hashes can refuse a derived one.
    for (let id = providerId || derivedId(this.#step); ; id = derivedId([this.#step, id])) {
      if (this.#used.has(id)) continue;
      this.#used.add(id);
      if ((await this.#isTaken([id])) || !reserve(this.#trajectory, id, this.#step)) continue;
      this.#chosen.set(id, providerId);
      return id;
    }
  }

  claims(step: string): [string, Claim][] {
    return [...this.#chosen].map(([id, given]) => [
      claimKey(id),
      { shared: step, own: step, providerId: given && given !== id ? given : undefined },
    ]);
  }

  /** Whether another step has claimed one of them since it was chosen. */
  areLost(): Promise<boolean> {
    return this.#isTaken([...this.#chosen.keys()]);
  }

  async #isTaken(ids: string[]): Promise<boolean> {
    const marks = await readSteps(this.#trajectory, [...ids.map(claimKey), ...ids.map(bypassKey)], { cached: true });
    return marks.some((mark) => mark !== undefined);
  }
}

const MAX_RESERVATIONS = 10_000;
const reservations = new WeakMap<Runtime, Map<string, string>>();

/** A stream shows a call's id before it is claimed, so two agents that stream side by side must not pick the same one. */
function reserve({ runtime, tenant, runId }: Trajectory, id: string, step: string): boolean {
  const reserved = reservations.get(runtime) ?? new Map<string, string>();
  reservations.set(runtime, reserved);
  const key = digest([tenant, runId, id]);
  if ((reserved.get(key) ?? step) !== step) return false;
  reserved.set(key, step);
  if (reserved.size > MAX_RESERVATIONS) reserved.delete(reserved.keys().next().value as string);
  return true;
}
