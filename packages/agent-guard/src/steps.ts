import type { Trajectory } from "@onceward/core";
import { readSteps } from "@onceward/core/adapter";

export { readSteps, recordSteps } from "@onceward/core/adapter";

/** One step. With `cached`, as of this runtime's last read or append, which costs no request. */
export async function readStep<Value>(
  trajectory: Trajectory,
  key: string,
  cached: boolean,
): Promise<Value | undefined> {
  return (await readSteps(trajectory, [key], { cached }))[0] as Value | undefined;
}
