import canonicalize from "canonicalize";
import { sha256 } from "./sha256.ts";
import type { Json } from "./strict-json.ts";

/** The RFC 8785 form of a value. */
export function canonicalJson(value: Json): string {
  return canonicalize(value) as string;
}

/** The SHA-256 of the RFC 8785 form of `{ tool, args }`, built around the arguments' form so as to make that once. */
export function sealOf(tool: string, canonicalArgs: string): string {
  return sha256(`{"args":${canonicalArgs},"tool":${JSON.stringify(tool)}}`);
}
