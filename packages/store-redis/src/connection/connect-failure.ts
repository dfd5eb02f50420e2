import type { EventEmitter } from "node:events";
import type { Cluster, Redis } from "ioredis";

interface Watch {
  failure?: unknown;
  watchers: Set<object>;
  stop(): void;
}

// Shared, so that many stores on one client add one listener to it.
const watches = new WeakMap<Redis | Cluster, Watch>();

/**
 * Remembers why a client cannot connect. ioredis tells that only to listeners: a command just waits in its offline
 * queue, so a wrong password would look like an outage.
 */
export function watchConnectFailure(client: Redis | Cluster): { current(): unknown; stop(): void } {
  const watch = watches.get(client) ?? startWatch(client);
  const watcher = {
    current: () => (client.status === "ready" ? undefined : watch.failure),
    stop() {
      if (watch.watchers.delete(watcher) && watch.watchers.size === 0) watch.stop();
    },
  };
  watch.watchers.add(watcher);
  return watcher;
}

function startWatch(client: Redis | Cluster): Watch {
  const events: EventEmitter = client;
  const failed = client.isCluster ? "node error" : "error";
  const remember = (failure?: unknown) => {
    watch.failure = failure;
  };
  const watch: Watch = {
    watchers: new Set(),
    stop() {
      events.off(failed, remember).off("ready", remember);
      watches.delete(client);
    },
  };
  // "ready" carries no argument, so it clears the failure.
  events.on(failed, remember).on("ready", remember);
  watches.set(client, watch);
  return watch;
}
