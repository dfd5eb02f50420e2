import { OncewardError, type Store } from "@onceward/core";
import { checkContext } from "./check.ts";
import { suite } from "./suite.ts";

const PATIENCE_MS = 30_000;
const TIMEOUT_MS = 120_000;

// Loaded only where it runs the tests, so that the rest of the package works without it.
const vitest = process.env.VITEST ? await import("vitest") : undefined;

/**
 * Declares the whole conformance suite for a store, as vitest tests. `makeStore` is called once, before the first test,
 * and its store is closed after the last. The backend may be shared and need not be empty; what the tests write stays.
 */
export function describeStore(name: string, makeStore: () => Store | Promise<Store>): void {
  if (!vitest) {
    throw new OncewardError(
      "invalid-config",
      "describeStore declares vitest tests. Call it in a file that vitest runs.",
    );
  }
  const { afterAll, beforeAll, describe, test } = vitest;

  describe(`${name} conforms`, () => {
    let store: Store;
    beforeAll(async () => {
      store = await makeStore();
    }, TIMEOUT_MS);
    afterAll(async () => {
      // Twice, because closing must be safe to repeat. There is no store if `makeStore` threw.
      await store?.close();
      await store?.close();
    }, TIMEOUT_MS);

    for (const [topic, checks] of Object.entries(suite)) {
      describe(topic, () => {
        for (const [behaviour, check] of Object.entries(checks)) {
          test(behaviour, () => check(checkContext(store, PATIENCE_MS)), TIMEOUT_MS);
        }
      });
    }
  });
}
