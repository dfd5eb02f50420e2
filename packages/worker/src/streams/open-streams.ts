import type { Journal } from "@onceward/core/adapter";
import { hashOf } from "../hash.ts";
import { Listing } from "./listing.ts";

/** Lists the streams under a prefix whose last record left them open. */
export function openStreams(journal: Journal, prefix: string): Listing<string> {
  return new Listing(async (query) => {
    const { streams, cursor } = await journal.list({ prefix, open: true, ...query });
    return [streams, cursor];
  });
}

/** The part of a stream's name that keeps one tenant's streams together. Empty for all tenants. */
export const tenantPart = (tenant: string | undefined) => (tenant === undefined ? "" : `${hashOf(tenant)}/`);
