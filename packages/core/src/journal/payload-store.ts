import { sha256 } from "../action/sha256.ts";
import { OncewardError } from "../errors/onceward-error.ts";
import type { InlinePayload, Payload, PayloadContent } from "../trajectory/payload.ts";
import type { Journal } from "./journal.ts";
import { listPages } from "./journal-client.ts";
import { RECORD_BUDGET_BYTES } from "./record.ts";
import { payloadPrefix } from "./stream-name.ts";

const MAX_INLINE_BYTES = 16 * 1024;
const DROPPED = "dropped";

export function isLarge({ line }: InlinePayload): boolean {
  return Buffer.byteLength(line) > MAX_INLINE_BYTES;
}

/** Writes a large payload to a stream of its own, which must happen before a node refers to it. Safe to repeat. */
export async function storePayload(journal: Journal, stream: string, payload: InlinePayload): Promise<Payload> {
  if (!isLarge(payload)) return payload;
  const { hash, line } = payload;
  const encoder = new TextEncoder();
  const scratch = new Uint8Array(RECORD_BUDGET_BYTES);
  let chunks = 0;
  for (let offset = 0; offset < line.length; chunks++) {
    const { read } = encoder.encodeInto(line.slice(offset), scratch);
    // The stream is named by the hash of its content, so "taken" can only mean taken by the same chunk.
    await journal.append(payloadPrefix(stream) + hash, chunks, line.slice(offset, offset + read), false);
    offset += read;
  }
  return { hash, chunks };
}

export async function loadPayloadLine(journal: Journal, stream: string, payload: Payload): Promise<string> {
  if (payload.line !== undefined) return payload.line;
  let line = "";
  for await (const { position, record } of journal.read(payloadPrefix(stream) + payload.hash, 0)) {
    line += record;
    if (position + 1 >= (payload.chunks ?? 0)) break;
  }
  if (sha256(line) === payload.hash) return line;
  throw new OncewardError(
    "journal-corrupt",
    `A large payload of ${JSON.stringify(stream)} is missing or changed. Restore the store from a backup, unless the run was just pruned.`,
  );
}

/** A new copy each time. */
export async function loadPayload(journal: Journal, stream: string, payload: Payload): Promise<PayloadContent> {
  return JSON.parse(payload.line ?? (await loadPayloadLine(journal, stream, payload)));
}

/** Drops a run's large payloads: those that its nodes name, and any that a crash left without a node. */
export async function dropPayloads(journal: Journal, stream: string, hashes: Iterable<string>): Promise<void> {
  const prefix = payloadPrefix(stream);
  const streams = new Set(Array.from(hashes, (hash) => prefix + hash));
  for await (const page of listPages(journal, prefix)) for (const name of page) streams.add(name);
  for (const name of streams) {
    let end = 0;
    for await (const { position } of journal.read(name, 0)) end = position + 1;
    await journal.prune(name, end, DROPPED);
  }
}
