import type { OncewardError } from "@onceward/core";
import Redlock, { Lock, type Voter } from "redlock";
import type { Admit } from "../checks/admission.ts";
import type { Argument, Connection } from "../connection/connection.ts";
import { redisError } from "../connection/redis-error.ts";
import { ACQUIRE, EXTEND, RELEASE } from "./lease-scripts.ts";

export interface LockServer {
  connection: Connection;
  admit: Admit;
}

export type Motion =
  | { kind: "acquire"; ttlMs: number; seat: string; limit: number }
  | { kind: "extend"; ttlMs: number }
  | { kind: "release" };

/** The votes that were in when a majority was reached. Redlock itself does not tell a refusal from an outage. */
export interface Tally {
  carried: boolean;
  refusals: number;
  failures: OncewardError[];
  /** What the servers that refused only this seat know to be taken. */
  takenSeats: string[];
}

const SCRIPTS = { acquire: ACQUIRE, extend: EXTEND, release: RELEASE };
const REDLOCK_SCRIPTS = {
  acquireScript: () => ACQUIRE.source,
  extendScript: () => EXTEND.source,
  releaseScript: () => RELEASE.source,
};

/** One round of Redlock, which asks every server, stops at a majority and withdraws a bid that lost. */
export async function ballot(servers: LockServer[], key: string, holder: string, motion: Motion): Promise<Tally> {
  const tally: Tally = { carried: false, refusals: 0, failures: [], takenSeats: [] };
  const script = SCRIPTS[motion.kind];

  // The holder's id replaces Redlock's random value, so that a bid whose reply was lost is known when it comes again.
  const args: Argument[] = [holder];
  if (motion.kind !== "release") args.push(Math.ceil(motion.ttlMs));
  if (motion.kind === "acquire") args.push(motion.seat, motion.limit);

  const voter = (server: LockServer): Voter => ({
    async evalsha(sha) {
      const isWithdrawal = sha !== script.sha;
      try {
        // Left in the client's offline queue, this vote would hold up a split ballot until its deadline.
        const outage = servers.length > 1 ? server.connection.outage : undefined;
        if (outage) throw outage;
        await server.admit();
        const { reply } = await server.connection.run<unknown>(isWithdrawal ? RELEASE : script, [key], args);
        if (Array.isArray(reply)) tally.takenSeats.push(...reply);
        else if (Number(reply) === 1) return 1;
        tally.refusals++;
      } catch (failure) {
        if (!isWithdrawal) tally.failures.push(redisError(failure));
      }
      return 0;
    },
  });

  const redlock = new Redlock(servers.map(voter), { retryCount: 0 }, REDLOCK_SCRIPTS);
  // The servers judge whether the lease has expired.
  const lock = new Lock(redlock, [key], holder, [], Number.POSITIVE_INFINITY);
  try {
    if (motion.kind === "acquire") await redlock.acquire([key], Math.ceil(motion.ttlMs));
    else if (motion.kind === "extend") await lock.extend(Math.ceil(motion.ttlMs));
    else await lock.release();
    tally.carried = true;
  } catch {
    // A majority was against, and the tally says why.
  }
  return tally;
}
