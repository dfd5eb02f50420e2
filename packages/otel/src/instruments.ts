import { listPending, type Runtime } from "@onceward/core";
import { diag, type Meter, type ObservableGauge } from "@opentelemetry/api";

const CALL_SECONDS = [0.01, 0.02, 0.04, 0.08, 0.16, 0.32, 0.64, 1.28, 2.56, 5.12, 10.24, 20.48, 40.96, 81.92];
const WAIT_SECONDS = [1, 5, 15, 60, 300, 900, 1_800, 3_600, 14_400, 43_200, 86_400, 259_200, 604_800];
/** Always reported, so that an alert sees a count fall to zero. */
const KINDS = [
  "approval",
  "unknown",
  "clock-ahead",
  "expired",
  "unstarted",
  "out-of-attempts",
  "key-held",
  "undo-stopped",
  "unreadable-run",
];

export function instrumentsOf(meter: Meter) {
  return {
    calls: meter.createCounter("onceward.calls", { unit: "{call}", description: "Calls, by how they ended" }),
    duplicates: meter.createCounter("onceward.duplicates", {
      unit: "{call}",
      description: "Writes that were answered from the record, and so did not run again",
    }),
    duration: meter.createHistogram("gen_ai.execute_tool.duration", {
      unit: "s",
      description: "How long a call took",
      advice: { explicitBucketBoundaries: CALL_SECONDS },
    }),
    waits: meter.createHistogram("onceward.wait.duration", {
      unit: "s",
      description: "How long a call waited for a decision or a resolution",
      advice: { explicitBucketBoundaries: WAIT_SECONDS },
    }),
    pending: meter.createObservableGauge("onceward.pending", {
      unit: "{call}",
      description: "The calls in the store that do not go on by themselves",
    }),
  };
}

/** Counts what is pending when metrics are collected. Collections that overlap share one reading of the store. */
export function observePending(gauge: ObservableGauge, watched: WeakRef<Runtime>): void {
  const kinds = new Set(KINDS);
  let listing: ReturnType<typeof listPending> | undefined;

  gauge.addCallback(async function observe(result) {
    const runtime = watched.deref();
    if (!runtime) return gauge.removeCallback(observe);
    listing ??= listPending(runtime).finally(() => {
      listing = undefined;
    });
    try {
      const { items, failures } = await listing;
      const found = [...items.map(({ kind }): string => kind), ...failures.map(() => "unreadable-run")];
      for (const kind of found) kinds.add(kind);
      for (const kind of kinds) result.observe(found.filter((each) => each === kind).length, { "onceward.kind": kind });
    } catch (error) {
      diag.warn("Onceward could not count the pending calls.", error);
    }
  });
}
