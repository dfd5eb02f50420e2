import { type ErrorCode, isOncewardError, OncewardError } from "@onceward/core";

const DIAGNOSES: [RegExp, ErrorCode, string][] = [
  [/^OOM /, "store-full", "Raise its maxmemory, then prune finished runs."],
  [/^MISCONF .*No space left/, "store-full", "Free space on its disk."],
  [/^(WRONGPASS|NOAUTH|DENIED) /, "store-misconfigured", "Check the client's username and password."],
  [/^ERR unknown command 'waitaof'/, "store-misconfigured", "`durability.fsync` needs WAITAOF, from Redis 7.2."],
  [
    /^NOPERM |^ERR (ACL failure|The user executing the script|unknown command)/,
    "store-misconfigured",
    "Allow the commands and keys that the README of @onceward/store-redis lists.",
  ],
  [/^ERR (DB index is out of range|SELECT is not allowed)/, "store-misconfigured", "Check the database's number."],
  [/^WRONGTYPE /, "store-misconfigured", "Something else uses the store's keys: give the store a `prefix` of its own."],
  [/^(MOVED|ASK) /, "store-misconfigured", "The server is part of a Cluster: pass an ioredis Cluster client."],
  [/cluster support disabled/, "store-misconfigured", "The server is not part of a Cluster: pass a Redis client."],
  [
    /^(ERR )?CROSSSLOT /,
    "store-misconfigured",
    "A key must be hashed by its first braces: put none in `keyPrefix`, and check the service's hashing policy.",
  ],
  [/^ERR Error compiling script/, "store-misconfigured", "The store needs Redis 7 or later."],
  [/appendonly is disabled/, "store-misconfigured", "`durability.fsync` needs `appendonly yes` on the server."],
  [
    /^CORRUPT /,
    "journal-corrupt",
    "Redis lost data, as by a restart from an older snapshot, or its keys were edited. Compare the last calls with your providers, and check its durability.",
  ],
  // Not a fault of configuration for certain: a failover looks the same for a while.
  [
    /^READONLY /,
    "store-unavailable",
    "It is a replica. Unless a failover is under way, point the client at the master.",
  ],
];

/**
 * Gives a code and advice to a failure, or to the text of an error reply. The original is not kept as the `cause`,
 * because ioredis attaches the command to it, and with it records or a password.
 */
export function redisError(failure: unknown): OncewardError {
  if (isOncewardError(failure)) return failure;
  const text = (failure instanceof Error ? failure.message || failure.name : String(failure))
    .replace(/, with args beginning with.*/s, "")
    .replace(/\S*:\S*@/g, "");
  const [, code = "store-unavailable", advice = "Check that it is up and reachable, then try again."] =
    DIAGNOSES.find(([pattern]) => pattern.test(text)) ?? [];
  return new OncewardError(code, `Redis failed (${text}). ${advice}`);
}
