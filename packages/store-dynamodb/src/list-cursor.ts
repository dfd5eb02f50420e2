import { OncewardError } from "@onceward/core";
import { type Item, SHARDS } from "./layout.ts";

/** How far a listing has come. */
export interface ListCursor {
  shard: number;
  /** DynamoDB's key to go on from, within the shard. */
  after?: Item;
  /** The last stream dealt with. More of its marks may follow. */
  stream?: string;
}

export const encodeCursor = (cursor: ListCursor) => Buffer.from(JSON.stringify(cursor)).toString("base64url");

export function decodeCursor(text: string): ListCursor {
  try {
    const cursor: ListCursor = JSON.parse(Buffer.from(text, "base64url").toString());
    if (Number.isInteger(cursor.shard) && cursor.shard >= 0 && cursor.shard < SHARDS) return cursor;
  } catch {
    // Refused below.
  }
  throw new OncewardError("invalid-request", "This cursor is not from a DynamoDB listing. Start again without one.");
}
