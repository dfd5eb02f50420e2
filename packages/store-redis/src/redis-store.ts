import { type DiagnosableStore, leaseGate } from "@onceward/core/adapter";
import { admission } from "./checks/admission.ts";
import { diagnose } from "./checks/diagnose.ts";
import { warnOnce } from "./checks/warn-once.ts";
import { Connection } from "./connection/connection.ts";
import { redlockLeases } from "./gate/redlock-leases.ts";
import { redisJournal } from "./journal/redis-journal.ts";
import { keyLayout } from "./key-layout.ts";
import { type RedisStoreOptions, settingsFrom } from "./options.ts";

/**
 * A store on Redis 7 or later. Throws `invalid-config` for a bad option, and sends nothing until it is used.
 * Before its first use of a server, it checks that the server keeps its keys and holds no newer layout.
 *
 * @example
 * createRuntime({ store: redisStore({ client: new Redis(url) }), policy });
 */
export function redisStore(options: RedisStoreOptions): DiagnosableStore {
  const settings = settingsFrom(options);
  const warn = warnOnce(settings);
  const keys = keyLayout(settings.prefix);
  const connection = new Connection(settings.client, settings.timeoutMs);
  const lockConnections = settings.lockClients.map((client) =>
    client === settings.client ? connection : new Connection(client, settings.timeoutMs),
  );
  const lockServers = lockConnections.map((each) => ({
    connection: each,
    admit: admission(each, settings, "lease", warn),
  }));

  return {
    journal: redisJournal(connection, settings, warn),
    gate: leaseGate(redlockLeases(lockServers, keys)),
    diagnose: () => diagnose(connection, lockConnections, settings),
    async close() {
      for (const each of [connection, ...lockConnections]) each.close();
    },
  };
}
