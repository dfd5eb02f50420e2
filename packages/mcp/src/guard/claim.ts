import { type CallDetails, OncewardError } from "@onceward/core";
import { sleep } from "@onceward/core/adapter";
import type { Host } from "../log/hosts.ts";
import { type LedgerState, type OwedCall, WAITING } from "../log/ledger-state.ts";
import { lastActiveAt, type ServerLog } from "../log/server-log.ts";
import type { Action } from "./action.ts";

// A process notes a delivery just after making it. Until it has had time to, its reply is not known to be lost.
const DELIVERY_MS = 2_000;
const POLL_MS = 100;
const MAX_ROUNDS = 200;
const MAX_COMPARED = 16;

/** The call that answers an action. */
export interface Claim {
  owed: OwedCall;
  /** Whether it was made just now, as no earlier call of this action is owed. */
  isNew: boolean;
  /** Whether it is the first of a new run. */
  rolled?: boolean;
  /** Of an earlier call that got as far as its seal. */
  details?: CallDetails | undefined;
}

/** Who claims. */
export interface Claimant {
  readonly host: Host;
  /** Called when the claim has to wait for another process. */
  passTurns(): void;
}

/** Takes up the call that this action retries, or opens a new one. Its id is left in `held`, for the caller to remove. */
export async function claim(log: ServerLog, action: Action, claimant: Claimant): Promise<Claim> {
  const { ledger, environment } = log;
  const { fingerprint, isWrite } = action;
  const rounds = MAX_ROUNDS + log.limits.leaseMs / POLL_MS;
  for (let round = 0; round < rounds; round++) {
    const shelved = ledger.lastKnown.shelved ?? 0;
    if (shelved > 0) await unshelve(log, fingerprint);

    const call = environment.randomUUID();
    ledger.held.add(call);
    const found = await ledger
      .findOrOpen({ action: fingerprint, isWrite, host: claimant.host, call, shelved })
      .catch((error) => {
        ledger.held.delete(call);
        throw error;
      });
    if (found.is === "opened") return { owed: found.owed, isNew: true, rolled: found.rolled };
    ledger.held.delete(call);

    const taken = found.is === "owed" ? await takeUp(log, found.calls, found.state, claimant) : found.is;
    if (typeof taken !== "string") return taken;
    if (taken === "undecided") {
      claimant.passTurns();
      await sleep(environment, POLL_MS);
    }
  }
  throw new OncewardError("store-unavailable", "Other processes kept taking up this call. Try again.");
}

/** Brings the action's calls back from the waiting list. Each is in the ledger before it leaves the list. */
async function unshelve({ ledger, waitingList }: ServerLog, action: string): Promise<void> {
  const calls = (await waitingList.near(action)).filter((owed) => owed.action === action);
  await Promise.all(calls.map((owed) => ledger.unshelve(owed).then(() => waitingList.remove(owed))));
}

async function takeUp(
  log: ServerLog,
  calls: OwedCall[],
  state: LedgerState,
  claimant: Claimant,
): Promise<Claim | "undecided" | "outdated"> {
  const { ledger } = log;
  const { owed, details } = await choose(log, calls);
  if (ledger.held.has(owed.call)) return "outdated";
  if (await log.isStale(owed, details)) {
    await ledger.forget(owed);
    return "outdated";
  }
  if (details?.status === "running") claimant.passTurns();
  const mayBeDelivering = !ledger.hosts.includes(owed.holder) && state.hosts?.[owed.holder] === undefined;
  const sinceEndMs = Math.abs(log.environment.now() - lastActiveAt(owed, details));
  if (mayBeDelivering && details?.status === "succeeded" && sinceEndMs < DELIVERY_MS) return "undecided";

  // A silent holder's restart has to find this call, and wait for it, whichever host has looked at it first.
  const isSilent = !ledger.hosts.includes(owed.holder) && (state.hosts?.[owed.holder] ?? 0) >= 0;
  const isShared = isSilent || owed.holder === ledger.hosts.anyone.id;
  const staysShared = isShared && (details?.status === "running" || details?.status === "unknown");

  if (ledger.held.has(owed.call)) return "outdated";
  ledger.held.add(owed.call);
  let adopted: OwedCall | undefined;
  try {
    adopted = await ledger.adopt(owed, staysShared ? ledger.hosts.anyone : claimant.host);
    return adopted ? { owed: adopted, isNew: false, details } : "outdated";
  } finally {
    if (!adopted) ledger.held.delete(owed.call);
  }
}

/** Of several calls of one action, a lost reply comes first, and then a request that has been answered. */
async function choose(log: ServerLog, calls: OwedCall[]) {
  const lost = calls.find(({ holder }) => holder !== WAITING);
  const choices = await Promise.all(
    (lost ? [lost] : calls.slice(0, MAX_COMPARED)).map(async (owed) => ({ owed, details: await log.detailsOf(owed) })),
  );
  return choices.find(({ details }) => details?.status !== "awaiting-approval") ?? (choices[0] as (typeof choices)[0]);
}
