import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type CallDetails, OncewardError } from "@onceward/core";
import type { OwedCall } from "../log/ledger.ts";
import { lastActiveAt, type ServerLog } from "../log/server-log.ts";
import type { Action } from "./action.ts";

// Another process notes a delivery just after making it. Until it has had time to, its reply is not known to be lost.
const DELIVERY_MS = 2_000;
const POLL_MS = 50;
const MAX_ROUNDS = 200;

/** The call that answers an action. */
export interface Claim {
  owed: OwedCall;
  /** Whether it was made just now, as no earlier call of this action is owed. */
  isNew: boolean;
  /** Of an earlier call that got as far as its seal. */
  details?: CallDetails | undefined;
}

/** Takes up the call that this action retries, or opens a new one. Its id is left in `held`, for the caller to remove. */
export async function claim(log: ServerLog, action: Action, held: Set<string>, onRetry: () => void): Promise<Claim> {
  for (let round = 0; round < MAX_ROUNDS; round++) {
    let call: string = randomUUID();
    let claimed: Claim | undefined;
    held.add(call);
    try {
      const wanted = { action: action.fingerprint, call, isWrite: action.isWrite };
      const { owed, isNew, rolled } = await log.ledger.findOrOpen(wanted, held).finally(() => log.tidy(false));
      if (rolled) log.tidy(true);
      if (isNew) claimed = { owed, isNew };
      else if (!held.has(owed.call)) {
        held.delete(call);
        call = owed.call;
        held.add(call);
        claimed = await takeUp(log, owed, onRetry);
      }
      if (claimed) return claimed;
    } finally {
      if (!claimed) held.delete(call);
    }
  }
  throw new OncewardError("store-unavailable", "Other processes kept taking up this call. Try again.");
}

async function takeUp(log: ServerLog, owed: OwedCall, onRetry: () => void): Promise<Claim | undefined> {
  const details = await log.detailsOf(owed);
  if (await log.isStale(owed, details)) {
    await log.ledger.forget(owed);
    return undefined;
  }
  if (details?.status === "running") onRetry();
  const justEnded = details?.status === "succeeded" && Math.abs(Date.now() - lastActiveAt(owed, details)) < DELIVERY_MS;
  if (justEnded && owed.holder !== log.runtime.id) {
    onRetry();
    await sleep(POLL_MS);
    return undefined;
  }
  return (await log.ledger.adopt(owed)) ? { owed, isNew: false, details } : undefined;
}
