import { recordStep, type Trajectory } from "@onceward/core";

const ABSENT = Symbol("absent");

/** What is recorded under this key, if anything. Writes nothing, since a step that throws is not recorded. */
export async function peekStep<Value>(trajectory: Trajectory, key: string): Promise<Value | undefined> {
  try {
    return (await recordStep(trajectory, key, (): Promise<unknown> => Promise.reject(ABSENT))) as Value;
  } catch (error) {
    if (error === ABSENT) return undefined;
    throw error;
  }
}
