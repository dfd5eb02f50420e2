import type { Node } from "./node.ts";

// Hashes, UUIDs and most names. Anything else goes through JSON.stringify.
const NEEDS_NO_ESCAPE = /^[\w ./:@-]*$/;

/**
 * A node as one line of JSON, with its payload's hash in place of the payload. Put together field by field, because
 * copying the node for one `JSON.stringify` takes twice as long, and a plain call has four lines.
 */
export function lineOf(prev: string | null, node: Node): string {
  let line = `{"prev":${jsonOf(prev)}`;
  for (const name of Object.keys(node)) {
    const value = name === "payload" ? node.payload?.hash : node[name as keyof Node];
    if (value !== undefined) line += `,"${name}":${jsonOf(value)}`;
  }
  const chunks = node.payload?.chunks;
  return chunks === undefined ? `${line}}` : `${line},"chunks":${chunks}}`;
}

function jsonOf(value: unknown): string {
  return typeof value === "string" && NEEDS_NO_ESCAPE.test(value) ? `"${value}"` : JSON.stringify(value);
}
