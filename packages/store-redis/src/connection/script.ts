import { createHash } from "node:crypto";

/** Lua source, and the name under which Redis caches it. */
export interface Script {
  source: string;
  sha: string;
}

/**
 * No script declares `no-writes`, not even one that only reads. So ioredis routes each to a master whatever its
 * `scaleReads`, and a replica refuses it instead of answering from stale data.
 *
 * A full server refuses a script before its first line, never halfway, unless it is to run `whenFull`.
 */
export function script(body: string, { whenFull = false } = {}): Script {
  const source = `#!lua${whenFull ? " flags=allow-oom" : ""}\n${body}`;
  return { source, sha: createHash("sha1").update(source).digest("hex") };
}
