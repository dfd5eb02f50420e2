import { crc32 } from "node:zlib";

/** Raise it with any change to the keys, to what they hold or to how names are sharded. */
export const LAYOUT_VERSION = 1;

/** Each shard has its own indexes in its own Cluster slot, so a record and its index marks are written at once. */
export const SHARD_COUNT = 64;

export function shardOf(name: string): number {
  return crc32(name) % SHARD_COUNT;
}

export type KeyLayout = ReturnType<typeof keyLayout>;

/** Redis hashes only a key's first braces, so any in a name, which comes last, have no effect on its slot. */
export function keyLayout(prefix: string) {
  return {
    version: `${prefix}:layout`,
    stream: (shard: number, name: string) => `${prefix}:{${shard}}:stream:${name}`,
    allStreams: (shard: number) => `${prefix}:{${shard}}:all`,
    openStreams: (shard: number) => `${prefix}:{${shard}}:open`,
    leases: (resource: string) => `${prefix}:{${shardOf(resource)}}:gate:${resource}`,
  };
}
