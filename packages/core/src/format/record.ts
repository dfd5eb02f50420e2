import { OncewardError } from "../errors/onceward-error.ts";
import { type ChainEnd, endAfter, followLink, type Link } from "./chain.ts";
import { PAYLOAD_PREFIX } from "./payload.ts";
import { corrupt } from "./validate-node.ts";

/** What core puts in one record: little enough to stay within `MAX_RECORD_BYTES` when encryption adds a third. */
export const RECORD_BUDGET_BYTES = 184 * 1024;

/** How an encrypted record starts, which no nonce does. */
export const ENCRYPTED_PREFIX = "onceward.encrypted/";

/** The nonce makes two writers' records differ even where their nodes do not, so that each can know its own. */
export function encodeRecord(nonce: string, links: readonly Link[]): string {
  const lines = [nonce];
  for (const { line, payloadLine } of links) {
    lines.push(line);
    if (payloadLine !== undefined) lines.push(payloadLine);
  }
  return lines.join("\n");
}

export function nonceOf(record: string): string {
  return record.slice(0, record.indexOf("\n"));
}

export function decodeRecord(record: string, start: ChainEnd, position: number): { links: Link[]; end: ChainEnd } {
  const lines = record.split("\n");
  if (record.startsWith(ENCRYPTED_PREFIX)) {
    throw new OncewardError(
      "decryption-failed",
      "This journal is encrypted. Open it through encryptedStore(store, keys), or give the command its keys.",
    );
  }
  if (lines.length < 2) throw corrupt("a record holds no node");
  const links: Link[] = [];
  let end = start;
  for (let index = 1; index < lines.length; index++) {
    const line = lines[index] as string;
    const payloadLine = lines[index + 1]?.startsWith(PAYLOAD_PREFIX) ? lines[++index] : undefined;
    const link = followLink(end, line, payloadLine, position);
    const { payload } = link.node;
    if (payload && payloadLine === undefined && !payload.chunks) throw corrupt("a payload is missing");
    links.push(link);
    end = endAfter(link);
  }
  return { links, end };
}
