import { createHash } from "node:crypto";

/** A short, stable name for these values. Stream names and notice ids are made of it, so it must never change. */
export function hashOf(...values: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(values)).digest("hex").slice(0, 32);
}
