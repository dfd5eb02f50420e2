import { expect } from "vitest";
import { leaseGate } from "../../src/adapter.ts";
import { memoryLeases } from "../../src/adapters/memory-store.ts";
import { allowAll, callTool, createRuntime, memoryStore, openTrajectory } from "../../src/index.ts";
import { authenticator } from "./approvers.ts";
import { forever, journalTap } from "./journal-tap.ts";
import { dump, nodesIn, recordsOf } from "./stored-records.ts";
import { virtualClock } from "./virtual-clock.ts";

/** The runtime's defaults, which the tests leave alone so that they are tested too. */
export const LEASE_MS = 15_000;
export const SETTLE_MS = 30_000;

export const RUN_STREAM = "run/default/run-1";

export const attemptOf = (toolCallId, attempt = 1, runId = "run-1") => ({ runId, toolCallId, attempt });

/** Matches an error by its code, and by a part of its message. */
export const coded = (code, words = "") => expect.objectContaining({ code, message: expect.stringContaining(words) });

/** One store on a virtual clock, and any number of workers. A worker acts in "run-1" unless it is told another. */
export function createWorld(shared = {}) {
  const clock = virtualClock();
  // Each worker has a gate of its own on these, so that a frozen one stops renewing.
  const leases = memoryLeases(clock.environment());
  let { journal } = memoryStore();

  function worker({ gate, wrap = (plain) => plain, ...options } = {}) {
    const host = { frozen: false };
    const environment = clock.environment(host);
    const tap = journalTap(() => journal, host);
    const runtime = createRuntime({
      store: wrap({ journal: tap.journal, gate: gate ?? leaseGate(leases, { environment }), async close() {} }),
      policy: allowAll,
      authenticator,
      environment,
      ...shared,
      ...options,
    });

    function inRun(runId, whose) {
      const run = openTrajectory(runtime, runId, whose);
      const begin = (tool, args, toolCallId, more) => callTool(run, tool, args, { toolCallId, ...more });
      return { runtime, tap, run, begin, call: (...call) => clock.finish(begin(...call)), inRun, freeze };
    }

    /** Stops its timers and its connection, until the returned function is called. */
    function freeze() {
      let thaw = () => {};
      host.frozen = true;
      host.thawed = new Promise((resolve) => {
        thaw = resolve;
      });
      return () => {
        host.frozen = false;
        thaw();
      };
    }

    return inRun("run-1");
  }

  const records = (stream = RUN_STREAM) => recordsOf(journal, stream);

  return {
    clock,
    worker,
    records,
    dump: () => dump(journal),
    nodes: async (stream) => (await records(stream)).flatMap(nodesIn),
    kinds: async (stream) => (await records(stream)).flatMap(nodesIn).map(({ kind }) => kind),

    /** A worker invokes the tool and is never heard of again. Its lease has lapsed unless `lapse` is false. */
    async crashIn(tool, args, toolCallId, { runId = "run-1", lapse = true, ...whose } = {}) {
      const doomed = worker().inRun(runId, whose);
      function execute(...given) {
        tool.execute(...given);
        doomed.freeze();
        return forever();
      }
      void doomed.begin({ ...tool, execute }, args, toolCallId);
      await clock.advance(lapse ? LEASE_MS : 0);
    },

    /** Changes a stream behind the workers' backs. */
    async rewrite(change, stream = RUN_STREAM) {
      const streams = await dump(journal);
      const open = (await journal.list({ prefix: "", open: true })).streams;
      streams[stream] = change(streams[stream] ?? []);
      journal = memoryStore().journal;
      for (const [name, all] of Object.entries(streams)) {
        for (const [position, record] of all.entries())
          await journal.append(name, position, record, open.includes(name));
      }
    },
  };
}
