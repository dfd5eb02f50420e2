import { crc32 } from "node:zlib";
import type { AttributeValue } from "@aws-sdk/client-dynamodb";

export type Item = Record<string, AttributeValue>;

/** Changing anything in this file needs a new version. A table that states none has version 1. */
export const LAYOUT_VERSION = 1;

/** Each index spreads the streams over this many partition keys. */
export const SHARDS = 16;

/** A sparse index. An item is in it while it has the attribute, whose value is its stream's shard. */
export interface Index {
  name: string;
  attribute: string;
}

/** Holds record 0 of every stream. */
export const STREAMS_INDEX: Index = { name: "streams", attribute: "streamShard" };

/** Holds each record that was appended as open, until its mark is cleared. */
export const OPEN_INDEX: Index = { name: "open", attribute: "openShard" };

export const INDEXES = [STREAMS_INDEX, OPEN_INDEX];

const STREAM_PREFIX = "stream#";

export const number = (value: number) => ({ N: String(value) });

export const LAYOUT_KEY = { pk: { S: "layout" }, sk: number(0) };

export const leaseKey = (resource: string) => ({ pk: { S: `lease#${resource}` }, sk: number(0) });

export const streamKey = (stream: string) => ({ S: STREAM_PREFIX + stream });

export const recordKey = (stream: string, position: number) => ({ pk: streamKey(stream), sk: number(position) });

export const streamOf = (item: Item) => String(item.pk?.S).slice(STREAM_PREFIX.length);

export const positionOf = (item: Item) => Number(item.sk?.N);

export function recordItem(stream: string, position: number, record: string, open: boolean): Item {
  const item: Item = { ...recordKey(stream, position), record: { S: record } };
  const shard = number(crc32(stream) % SHARDS);
  if (position === 0) item[STREAMS_INDEX.attribute] = shard;
  if (open) item[OPEN_INDEX.attribute] = shard;
  return item;
}
