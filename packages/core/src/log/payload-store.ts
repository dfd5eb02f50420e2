import { OncewardError } from "../errors/onceward-error.ts";
import { type InlinePayload, isLarge, PAYLOAD_PREFIX, type Payload } from "../format/payload.ts";
import { RECORD_BUDGET_BYTES } from "../format/record.ts";
import { sha256 } from "../format/sha256.ts";
import { payloadPrefix } from "../format/stream-name.ts";
import type { Journal } from "../ports/journal.ts";
import { listPages } from "./journal-client.ts";

const DROPPED = "dropped";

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

/** Reads a payload of the run in `stream`, and checks it against its hash. */
export async function readPayload(
  journal: Journal,
  stream: string,
  { hash, position = 0, chunks }: Payload,
): Promise<string> {
  let text = "";
  const from = chunks ? journal.read(payloadPrefix(stream) + hash, 0) : journal.read(stream, position);
  for await (const entry of from) {
    text += entry.record;
    if (entry.position + 1 >= (chunks ?? 0)) break;
  }
  const lines = text.split("\n");
  const line = chunks
    ? text
    : lines[lines.findIndex((node) => node.includes(`"payload":"${hash}"`) && !node.startsWith(PAYLOAD_PREFIX)) + 1];
  if (line !== undefined && sha256(line) === hash) return line;
  throw new OncewardError(
    "journal-corrupt",
    `A ${chunks ? "large " : ""}payload of ${JSON.stringify(stream)} is missing or changed. Restore the store from a backup, unless the run was just pruned.`,
  );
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
