import type { Store } from "@onceward/core";
import type { LeaseStore } from "@onceward/core/adapter";

type BeforeRequest = () => Promise<void>;

/** What lets `describeStore` see the faults that one store object hides. */
export interface StoreSuiteOptions {
  /**
   * Opens another store on the same backend, sharing nothing else with the first, as another process would. Racing
   * checks then run across the two. If it awaits `beforeRequest()` before each request to the backend, and fails that
   * request when it rejects, the suite also cuts appends and prunes short at every step.
   */
  secondInstance?(beforeRequest: BeforeRequest): Store | Promise<Store>;
  /** What the store gives to `leaseGate`, which hides some faults of a lease store from its callers. */
  leases?(): LeaseStore | Promise<LeaseStore>;
  /** Demands that `append` checks its fifth parameter, `after`. Without this, a store may also ignore it. */
  checksAfter?: boolean;
}

/** The store under test, opened. */
export interface Subject {
  first: Store;
  /** The first again, where there is no second instance. */
  second: Store;
  leases: LeaseStore | undefined;
  checksAfter: boolean;
  /** Runs the work with the second instance cut off from its backend after so many requests. */
  cutOffAfter<T>(requests: number, work: () => Promise<T>): Promise<{ result?: T; wasCutOff: boolean }>;
  close(): Promise<void>;
}

export async function openSubject(
  makeStore: () => Store | Promise<Store>,
  options: StoreSuiteOptions,
): Promise<Subject> {
  let requestsLeft = Number.POSITIVE_INFINITY;
  const first = await makeStore();
  const second = await options.secondInstance?.(async () => {
    if (--requestsLeft < 0) throw new Error("The testkit cut this store off from its backend.");
  });
  return {
    first,
    second: second ?? first,
    leases: await options.leases?.(),
    checksAfter: options.checksAfter ?? false,
    async cutOffAfter(requests, work) {
      requestsLeft = requests;
      try {
        return { result: await work(), wasCutOff: requestsLeft < 0 };
      } catch (error) {
        if (requestsLeft >= 0) throw error;
        return { wasCutOff: true };
      } finally {
        requestsLeft = Number.POSITIVE_INFINITY;
      }
    },
    async close() {
      await first.close();
      await second?.close();
    },
  };
}
