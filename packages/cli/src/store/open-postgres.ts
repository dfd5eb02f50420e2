import type { DiagnosableStore } from "@onceward/core/adapter";
import { loadAdapter } from "./load-adapter.ts";
import { parseStoreUrl } from "./store-url.ts";

const CONNECT_TIMEOUT_MS = 10_000;
/** `schema` is the store's. The rest are `pg`'s, or those that hosts put in the URLs that they hand out. */
const PARAMETERS = [
  "schema",
  "host",
  "options",
  "application_name",
  "ssl",
  "sslmode",
  "sslrootcert",
  "sslcert",
  "sslkey",
  "uselibpqcompat",
  "channel_binding",
  "connect_timeout",
  "pgbouncer",
];

/** What the URL leaves out, such as the password, `pg` takes from PGPASSWORD and its like. */
export async function openPostgres(address: string, create: boolean): Promise<DiagnosableStore> {
  const url = parseStoreUrl(address, PARAMETERS);
  const [{ postgresStore }, { default: pg }] = await loadAdapter("@onceward/store-postgres pg", () =>
    Promise.all([import("@onceward/store-postgres"), import("pg")]),
  );
  const pool = new pg.Pool({
    connectionString: url.href,
    fallback_application_name: "onceward",
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
  });
  const store = postgresStore({ pool, schema: url.searchParams.get("schema") ?? undefined, create });
  return { ...store, close: () => store.close().finally(() => pool.ending || pool.end()) };
}
