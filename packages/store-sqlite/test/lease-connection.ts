import { connectionTo } from "../src/connection.ts";
import { openDatabase } from "../src/database-file.ts";
import { holdFiles } from "../src/safe-close.ts";

/** The connection that a store gives its leases, for tests that reach below the gate. */
export function leaseConnection(path: string) {
  const database = openDatabase(path, true, "NORMAL");
  return connectionTo(database, holdFiles(database, path), path);
}
