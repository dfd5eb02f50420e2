import { sha256 } from "../action/sha256.ts";
import { OncewardError } from "../errors/onceward-error.ts";
import { FORMAT, type Node } from "./node.ts";
import { lineOf } from "./node-line.ts";

/** A node in its place in a chain. */
export interface Link {
  node: Node;
  line: string;
  hash: string;
  prev: string | null;
}

/** How far a chain has been followed. After a tombstone, `head` is the hash that the closing node must have. */
export interface ChainEnd {
  head: string | null;
  afterTombstone?: boolean;
}

export function corrupt(problem: string): OncewardError {
  return new OncewardError("journal-corrupt", problem);
}

export function linkTo(prev: string | null, node: Node): Link {
  const line = lineOf(prev, node);
  return { node, line, hash: sha256(line), prev };
}

/** Parses a node's line, and checks that it continues the chain and matches the payload that came with it. */
export function followLink(end: ChainEnd, line: string, payloadLine: string | undefined): Link {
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
  if (payload !== undefined) node.payload = { hash: payload, line: payloadLine, chunks };
  return { node: node as unknown as Node, line, hash, prev: prev as string | null };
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
