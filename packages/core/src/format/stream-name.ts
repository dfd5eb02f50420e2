import { OncewardError } from "../errors/onceward-error.ts";

// Stores take names of 900 bytes, and the name of a payload's stream is its run's name plus 69.
const MAX_NAME_BYTES = 830;
const NEEDS_ESCAPE = /[%/\p{Cc}]/gu;

/** Exists once a worker has watched the store. */
export const WATCHERS_STREAM = "watchers";

const escapePart = (part: string) =>
  part.search(NEEDS_ESCAPE) < 0 ? part : part.replace(NEEDS_ESCAPE, encodeURIComponent);

function scopedName(kind: string, tenant: string, id: string): string {
  const name = `${kind}/${escapePart(tenant)}/${escapePart(id)}`;
  if (Buffer.byteLength(name) <= MAX_NAME_BYTES) return name;
  throw new OncewardError(
    "limit-exceeded",
    `The tenant and the ${kind} id take more than ${MAX_NAME_BYTES} bytes once escaped. Use shorter ones.`,
  );
}

export const runStream = (tenant: string, runId: string) => scopedName("run", tenant, runId);
export const outboxStream = (tenant: string, runId: string) => `outbox${runStream(tenant, runId).slice("run".length)}`;
export const keyStream = (tenant: string, keyHash: string) => scopedName("key", tenant, keyHash);
export const budgetStream = (tenant: string, budgetHash: string) => scopedName("budget", tenant, budgetHash);
export const gateResource = (tenant: string, resource: string) => scopedName("gate", tenant, resource);

export function runPrefix(tenant: string | undefined): string {
  return tenant === undefined ? "run/" : `run/${escapePart(tenant)}/`;
}

export function payloadPrefix(stream: string): string {
  return `payload/${stream.slice("run/".length)}/`;
}

/** The tenant and id of the run that a stream holds, or nothing if it holds something else. */
export function parseRunStream(stream: string): { tenant: string; runId: string } | undefined {
  const [, tenant, runId] = /^run\/((?:[^%/]|%[\dA-F]{2})+)\/((?:[^%/]|%[\dA-F]{2})+)$/.exec(stream) ?? [];
  return tenant && runId ? { tenant: decodeURIComponent(tenant), runId: decodeURIComponent(runId) } : undefined;
}
