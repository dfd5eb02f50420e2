import { OncewardError, type Store } from "@onceward/core";
import { checkContext } from "./check.ts";
import { openSubject, type StoreSuiteOptions, type Subject } from "./subject.ts";
import { suiteFor } from "./suite.ts";

const PATIENCE_MS = 30_000;
const TIMEOUT_MS = 120_000;
const OPTION_TYPES = { secondInstance: "function", leases: "function", checksAfter: "boolean" };

// Loaded only where it runs the tests, so that the rest of the package works without it.
const vitest = process.env.VITEST ? await import("vitest") : undefined;

/**
 * Declares the whole conformance suite for a store, as vitest tests. `makeStore` is called once, before the first test,
 * and its store is closed after the last. The backend may be shared and need not be empty; what the tests write stays.
 *
 * @example
 * describeStore("myStore", () => myStore({ url }), { secondInstance: () => myStore({ url }) });
 */
export function describeStore(
  name: string,
  makeStore: () => Store | Promise<Store>,
  options: StoreSuiteOptions = {},
): void {
  if (!vitest) throw misuse("it declares vitest tests. Call it in a file that vitest runs.");
  checkArguments(makeStore, options);
  const { afterAll, beforeAll, describe, test } = vitest;

  describe(`${name} conforms`, () => {
    let subject: Subject;
    beforeAll(async () => {
      subject = await openSubject(makeStore, options);
    }, TIMEOUT_MS);
    afterAll(async () => {
      // Twice, because closing must be safe to repeat. There is no subject if `makeStore` threw.
      await subject?.close();
      await subject?.close();
    }, TIMEOUT_MS);

    for (const [topic, checks] of Object.entries(suiteFor(options))) {
      describe(topic, () => {
        for (const [behaviour, check] of Object.entries(checks)) {
          test(behaviour, () => check(checkContext(subject, PATIENCE_MS)), TIMEOUT_MS);
        }
      });
    }
  });
}

const misuse = (advice: string) => new OncewardError("invalid-config", `describeStore: ${advice}`);

/** A misspelt option would leave its checks out in silence. */
function checkArguments(makeStore: unknown, options: StoreSuiteOptions): void {
  if (typeof makeStore !== "function") throw misuse("pass a name, and then a function that opens the store.");
  if (typeof options !== "object" || options === null) throw misuse("its options must be an object.");
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(OPTION_TYPES, name)) throw misuse(`\`${name}\` is not an option. Check its spelling.`);
    const type = OPTION_TYPES[name as keyof StoreSuiteOptions];
    if (value !== undefined && typeof value !== type) throw misuse(`\`${name}\` must be a ${type}.`);
  }
}
