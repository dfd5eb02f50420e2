import { setTimeout as sleep } from "node:timers/promises";
import type { Session } from "../session/session.ts";

/** The signals that ask a proxy to stop. */
export const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
// The official client kills a server two seconds after asking it to stop.
const SIGNAL_GRACE_MS = 1_500;

/** Gives running writes what time there is after a signal. */
export async function awaitWrites(session: Session): Promise<void> {
  await Promise.race([session.hostLeaves(), sleep(SIGNAL_GRACE_MS, undefined, { ref: false })]);
}
