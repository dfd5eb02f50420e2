import { createHash } from "node:crypto";

export function digest(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("base64url");
}

const MAX_ID_BYTES = 256;

/** A call's id in the journal: its own, unless that is longer than core takes. Some gateways put a signature in it. */
export function journalId(id: string): string {
  return Buffer.byteLength(id) <= MAX_ID_BYTES ? id : digest(id);
}
