import { randomInt } from "node:crypto";
import { OncewardError } from "@onceward/core";
import type { LeaseRequest, LeaseStore } from "@onceward/core/adapter";
import type { KeyLayout } from "../key-layout.ts";
import { ballot, type LockServer } from "./ballot.ts";
import { ANY_SEAT, EVERY_SEAT } from "./lease-scripts.ts";

/**
 * Leases that a majority of the servers grant. Counting holders on each server would not keep a limit: three holders
 * can each have two of three servers, with only two on any one. So a shared holder must win one numbered seat.
 */
export function redlockLeases(servers: LockServer[], keys: KeyLayout): LeaseStore {
  const isMajority = (votes: number) => votes > servers.length / 2;
  const bidders = new Set<string>();

  async function bidForSeat({ resource, holder, mode, limit, ttlMs }: LeaseRequest): Promise<boolean> {
    let seats = [mode === "exclusive" ? EVERY_SEAT : ANY_SEAT];
    if (mode === "shared" && servers.length > 1) seats = Array.from({ length: limit }, (_, seat) => String(seat));
    while (seats.length > 0) {
      const seat = String(seats[randomInt(seats.length)]);
      const bid = { kind: "acquire", ttlMs, seat, limit } as const;
      const { carried, failures, takenSeats } = await ballot(servers, keys.leases(resource), holder, bid);
      if (carried) return true;
      if (isMajority(failures.length)) throw failures[0];
      if (takenSeats.length === 0) break;
      seats = seats.filter((other) => other !== seat && !takenSeats.includes(other));
    }
    return false;
  }

  return {
    async tryAcquire(lease) {
      // A ballot that loses withdraws its holder, and would take with it a lease that the holder had won since.
      const bidder = JSON.stringify([lease.resource, lease.holder]);
      if (bidders.has(bidder)) {
        throw new OncewardError("store-unavailable", "Redis has not yet answered a bid for this lease. Try again.");
      }
      bidders.add(bidder);
      return bidForSeat(lease).finally(() => bidders.delete(bidder));
    },

    async renew(resource, holder, ttlMs) {
      const extension = { kind: "extend", ttlMs } as const;
      const { carried, refusals, failures } = await ballot(servers, keys.leases(resource), holder, extension);
      if (!carried && !isMajority(refusals)) throw failures[0];
      return carried;
    },

    async release(resource, holder) {
      const { carried, failures } = await ballot(servers, keys.leases(resource), holder, { kind: "release" });
      if (!carried) throw failures[0];
    },
  };
}
