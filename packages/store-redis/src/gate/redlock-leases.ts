import { randomInt } from "node:crypto";
import type { LeaseStore } from "@onceward/core/adapter";
import type { KeyLayout } from "../key-layout.ts";
import { ballot, type LockServer } from "./ballot.ts";
import { ANY_SEAT, EVERY_SEAT } from "./lease-scripts.ts";

/**
 * Leases that a majority of the servers grant. Counting holders on each server would not keep a limit: three holders
 * can each have two of three servers, with only two on any one. So a shared holder must win one numbered seat.
 */
export function redlockLeases(servers: LockServer[], keys: KeyLayout): LeaseStore {
  const isMajority = (votes: number) => votes > servers.length / 2;

  return {
    async tryAcquire({ resource, holder, mode, limit, ttlMs }) {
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
