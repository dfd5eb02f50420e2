import { RAISED } from "../postgres-error.ts";

/**
 * A session keeps a function's plans. One made while a table was nearly empty would go on scanning it, with all its
 * dead rows, and `open_streams` and `leases` are nearly empty most of the time.
 */
export const BY_INDEX = "SET enable_seqscan = off SET plan_cache_mode = force_generic_plan";

/** Below core's deadline for a store, so that a row which someone else has locked fails by name. */
export const BRIEF_LOCKS = "SET lock_timeout = '2s'";

/** A `SET` clause on the function would be undone before the commit. Only `remote_apply` is stronger than `on`. */
export const COMMIT_DURABLY = `IF current_setting('synchronous_commit') NOT IN ('on', 'remote_apply') THEN
    PERFORM set_config('synchronous_commit', 'on', true);
  END IF;`;

/** At a stricter level, a statement that has waited for a rival does not see what the rival wrote. */
export const REQUIRE_READ_COMMITTED = `IF current_setting('transaction_isolation') <> 'read committed' THEN
    RAISE 'This function needs READ COMMITTED' USING ERRCODE = '${RAISED.notReadCommitted}';
  END IF;`;

export const REQUIRE_PRIMARY = `IF pg_is_in_recovery() THEN
    RAISE 'this server is a replica' USING ERRCODE = '${RAISED.replica}';
  END IF;`;
