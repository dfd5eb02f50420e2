import { allowAll, createRuntime, memoryStore, openTrajectory } from "@onceward/core";
import { expect } from "vitest";
import { inOrder, startProvider } from "./provider.ts";

/**
 * Runs `program({ baseURL, trajectory, effect })` three times: bare, guarded, and again in the same run as a restart
 * would. The first two must do the same. The third must give the same result with no request and no effect. `replies`
 * is a list for `inOrder`, or a function that makes a `think`. Returns the bare `{ result, effects, requests }`.
 */
export async function expectInvisible(replies, program) {
  const store = memoryStore();
  async function observe(isGuarded) {
    const { baseURL, requests } = await startProvider(Array.isArray(replies) ? inOrder(replies) : replies());
    const trajectory = isGuarded ? openTrajectory(createRuntime({ store, policy: allowAll }), "job") : undefined;
    const effects = [];
    const result = await program({ baseURL, trajectory, effect: (effect) => void effects.push(effect) });
    return { result, effects, requests };
  }
  const bare = await observe(false);
  expect(await observe(true), "guarded").toEqual(bare);
  expect(await observe(true), "replayed").toEqual({ result: bare.result, effects: [], requests: [] });
  return bare;
}
