import { createHash } from "node:crypto";
import { OncewardError } from "@onceward/core";
import type { FaultScript } from "./fault.ts";

/** For each kind of fault, the share of calls that it strikes. Each defaults to 0, and together they are at most 1. */
export interface RandomFaultOptions {
  seed: number | string;
  outage?: number;
  lostReply?: number;
  delay?: number;
  lateLanding?: number;
  /** The longest delay or late landing. Default 50. */
  maxDelayMs?: number;
}

/** A script that picks faults at random. With the same seed, the nth call of each method always meets the same one. */
export function randomFaults(options: RandomFaultOptions): FaultScript {
  const { seed, outage = 0, lostReply = 0, delay = 0, lateLanding = 0, maxDelayMs = 50, ...unknown } = { ...options };
  const [misspelt] = Object.keys(unknown);
  if (options === undefined || options === null || misspelt !== undefined) {
    const advice = misspelt
      ? `\`${misspelt}\` is not an option. Check its spelling.`
      : "pass { seed } and some shares.";
    throw new OncewardError("invalid-config", `randomFaults: ${advice}`);
  }
  const inRange = [outage, lostReply, delay, lateLanding, maxDelayMs].every((n) => Number.isFinite(n) && n >= 0);
  // The allowance is for shares whose sum is 1 but for rounding.
  if (!inRange || outage + lostReply + delay + lateLanding > 1 + 1e-9) {
    throw new OncewardError(
      "invalid-config",
      "randomFaults: give each share as a fraction, such as 0.1, with a sum of at most 1, and maxDelayMs as 0 or more.",
    );
  }

  return ({ method, index }) => {
    const dice = createHash("sha256").update(`${seed} ${method} ${index}`).digest();
    const [roll, ms] = [dice.readUInt32BE(0) / 2 ** 32, Math.round((dice.readUInt32BE(4) / 2 ** 32) * maxDelayMs)];
    if (roll < outage) return { kind: "outage" };
    if (roll < outage + lostReply) return { kind: "lost-reply" };
    if (roll < outage + lostReply + delay) return { kind: "delay", ms };
    if (roll < outage + lostReply + delay + lateLanding) return { kind: "late-landing", ms };
    return undefined;
  };
}
