import { setMaxListeners } from "node:events";
import { isOncewardError, type Runtime } from "@onceward/core";
import { environmentOf, journalOf, sleep } from "@onceward/core/adapter";
import type { Context } from "./context.ts";
import { Courier } from "./courier.ts";
import type { Notice } from "./notice.ts";
import { settingsOf, type WatchOptions } from "./options.ts";
import { reporter } from "./reporter.ts";
import { Delivery } from "./streams/delivery.ts";
import { Watchers } from "./streams/watchers.ts";
import { Sweeper } from "./sweeper.ts";
import { Tasks } from "./tasks.ts";
import { storeFailure, type WatchError } from "./watch-error.ts";

/** How long deliveries that were cut off by a stop get to hand their notices back. */
const HAND_BACK_MS = 1_000;

/** What a worker did, from its start to its end. */
export interface WatchSummary {
  delivered: number;
  /** The notices that it knows still wait for its senders. A later pass, or another worker, sends them. */
  undelivered: number;
  /** How often something went wrong. `onError` heard what. */
  errors: number;
  /** False if a stop ran out of time while a tool or a delivery was still under way. */
  finished: boolean;
}

/**
 * Does what `recover` does as each call falls due, and tells people and agents of calls that wait and waits that end.
 * Resolves when its signal has stopped it or, with `once`, after one pass. Any number of workers may share a store.
 *
 * It outlasts an outage of the store. It rejects for a wrong option, for a store that is wrongly set up at the start,
 * and for a single pass that cannot reach its store.
 *
 * @example
 * const runtime = createRuntime({ store, policy, authenticator, notices: true });
 * await watch(runtime, { tools, signal, notify: [slack({ url, consoleUrl }), (notice) => wake(notice)] });
 */
export async function watch(runtime: Runtime, options: WatchOptions = {}): Promise<WatchSummary> {
  const environment = environmentOf(runtime);
  const settings = settingsOf(options);
  const [stopping, stopped] = [new AbortController(), new AbortController()];
  setMaxListeners(0, stopping.signal, stopped.signal);
  const tell = reporter(environment, options.onError);
  let errors = 0;
  function report(error: WatchError): void {
    errors++;
    if (!stopped.signal.aborted) tell(error);
  }
  const tasks = new Tasks(report);
  const context: Context = {
    ...settings,
    runtime,
    environment,
    journal: journalOf(runtime),
    workerId: environment.randomUUID(),
    tasks,
    stopping: stopping.signal,
    stopped: stopped.signal,
    report,
  };
  const couriers = new Map(settings.senders.map((sender) => [sender.name, new Courier(context, sender)]));

  const stop = () => stopping.abort();
  const whenStopping = new Promise((resolve) => stopping.signal.addEventListener("abort", resolve));
  options.signal?.addEventListener("abort", stop);
  if (options.signal?.aborted) stop();
  const working = work(context, couriers);
  let finished: boolean;
  try {
    await Promise.race([working, whenStopping]);
  } finally {
    options.signal?.removeEventListener("abort", stop);
    stop();
    tasks.add(working.catch(() => {}));
    finished = await tasksEndWithin(context, settings.stopTimeoutMs);
    stopped.abort();
    if (!finished) await tasksEndWithin(context, HAND_BACK_MS);
  }

  const total = (count: "delivered" | "undelivered") =>
    [...couriers.values()].reduce((sum, each) => sum + each[count], 0);
  return { delivered: total("delivered"), undelivered: total("undelivered"), errors, finished };
}

async function work(context: Context, couriers: Map<string, Courier>): Promise<void> {
  const { environment, tenant, tasks, stopping } = context;
  const watchers = new Watchers(context);
  const register = () => watchers.register([...couriers.keys()], tenant, environment.now());

  async function post(notice: Notice): Promise<void> {
    for (const name of watchers.sendersFor(notice.tenant, environment.now())) {
      const delivery = await Delivery.post(context, name, notice, environment.now());
      couriers.get(name)?.offer(delivery);
    }
  }
  const sweeper = new Sweeper(context, post);
  const sweepRuns = () => register().then(() => sweeper.sweep());
  const courierSweeps = [...couriers.values()].map((courier) => () => courier.sweep());

  if (stopping.aborted) return;
  if (context.once) {
    for (const sweep of [...courierSweeps, sweepRuns]) await sweep();
    await tasks.ended();
    sweeper.clearOutboxes(0);
    return tasks.ended();
  }
  await register().catch((error) => {
    if (!isOncewardError(error, "store-unavailable")) throw error;
  });
  await Promise.all([sweepRuns, ...courierSweeps].map((sweep) => repeat(context, sweep)));
}

async function repeat(
  { environment, intervalMs, stopping, report }: Context,
  sweep: () => Promise<void>,
): Promise<void> {
  while (!stopping.aborted) {
    await sweep().catch((error) => report(storeFailure(error)));
    await sleep(environment, intervalMs, { signal: stopping });
  }
}

function tasksEndWithin({ environment, tasks }: Context, timeoutMs: number): Promise<boolean> {
  return new Promise((resolve) => {
    const cancel = environment.setTimer(() => resolve(false), timeoutMs);
    void tasks.ended().then(() => {
      cancel();
      resolve(true);
    });
  });
}
