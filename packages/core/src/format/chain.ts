import { OncewardError } from "../errors/onceward-error.ts";
import { FORMAT, type Node } from "./node.ts";
import { sha256 } from "./sha256.ts";
import { corrupt, validateNode } from "./validate-node.ts";

/** A node in its place in a chain. */
export interface Link {
  node: Node;
  line: string;
  hash: string;
  prev: string | null;
  /** Its payload, if that is in the same record. */
  payloadLine: string | undefined;
}

/** How far a chain has been followed. After a tombstone, `head` is the hash that the closing node must have. */
export interface ChainEnd {
  head: string | null;
  afterTombstone?: boolean;
}

export function linkTo(prev: string | null, node: Node): Link {
  const line = lineOf(prev, node);
  return { node, line, hash: sha256(line), prev, payloadLine: node.payload?.line };
}

/** Parses a node's line, and checks that it continues the chain and matches the payload that came with it. */
export function followLink(end: ChainEnd, line: string, payloadLine?: string, position?: number): Link {
  const node = parseLine(line);
  const { prev, payload, chunks } = node;
  const hash = sha256(line);

  const isFirst = node.kind === "OPENED" || node.kind === "PRUNED";
  if (isFirst && Number(node.format) > FORMAT) {
    throw new OncewardError("format-too-new", `It is in format ${node.format}, and this release reads ${FORMAT}`);
  }
  if (isFirst !== (end.head === null)) throw corrupt("a chain must open with its header, and only once");
  if (end.afterTombstone ? hash !== end.head : prev !== end.head) {
    throw corrupt("this node does not follow from the one before it, so one of the two was changed or one is missing");
  }
  if (payloadLine !== undefined && sha256(payloadLine) !== payload) {
    throw corrupt("a payload does not match the hash in its node");
  }
  validateNode(node);
  if (payload !== undefined) node.payload = { hash: payload, position, chunks };
  return { node: node as unknown as Node, line, hash, prev: prev as string | null, payloadLine };
}

export function endAfter({ node, hash }: Link): ChainEnd {
  return node.kind === "PRUNED" ? { head: node.head, afterTombstone: true } : { head: hash };
}

function parseLine(line: string): Record<string, unknown> {
  try {
    const node = JSON.parse(line);
    if (typeof node.kind === "string" && typeof node.at === "number") return node;
  } catch {
    // Reported below, without the parser's message, which would quote stored data.
  }
  throw corrupt("a line is not a node");
}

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
  if (Number.isFinite(value)) return `${value}`;
  return typeof value === "string" && NEEDS_NO_ESCAPE.test(value) ? `"${value}"` : JSON.stringify(value);
}
