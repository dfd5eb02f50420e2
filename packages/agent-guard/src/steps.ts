import { recordStep, type Trajectory } from "@onceward/core";

const ABSENT = Symbol("absent");

/** What is recorded under each key. Writes nothing, since a step that throws is not recorded. */
export function readSteps(trajectory: Trajectory, keys: readonly string[], _options?: { cached?: boolean }) {
  const peek = (key: string) =>
    recordStep(trajectory, key, (): Promise<unknown> => Promise.reject(ABSENT)).catch((error) => {
      if (error !== ABSENT) throw error;
    });
  return Promise.all(keys.map(peek));
}

/** Records the entries in order, and stops with `false` at a key that is taken. */
export async function recordSteps(trajectory: Trajectory, entries: readonly (readonly [string, unknown])[]) {
  if (
    (
      await readSteps(
        trajectory,
        entries.map(([key]) => key),
      )
    ).some((value) => value !== undefined)
  )
    return false;
  for (const [key, value] of entries) {
    if (JSON.stringify(await recordStep(trajectory, key, () => value)) !== JSON.stringify(value)) return false;
  }
  return true;
}

/** One step. With `cached`, as of this runtime's last read or append, which costs no request. */
export async function readStep<Value>(
  trajectory: Trajectory,
  key: string,
  cached: boolean,
): Promise<Value | undefined> {
  return (await readSteps(trajectory, [key], { cached }))[0] as Value | undefined;
}
