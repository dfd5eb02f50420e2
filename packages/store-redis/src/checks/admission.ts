import { isOncewardError, OncewardError } from "@onceward/core";
import type { Connection } from "../connection/connection.ts";
import type { Settings } from "../options.ts";
import { checkLayoutVersion } from "./layout-version.ts";
import { surveyMasters } from "./server-facts.ts";
import { consistencyFinding, durabilityFinding, evictionFinding, evictsOnlyLeases } from "./server-findings.ts";
import type { Warn } from "./warn-once.ts";

/** A failover or an operator can change what a server does, so its admission does not hold for good. */
const RECHECK_AFTER_MS = 60_000;

/** Await it before using a server. It rejects if the server is unfit, and costs nothing once the server has passed. */
export type Admit = () => Promise<void> | undefined;

/** Only the first check, and any after a refusal, holds callers up. The later ones run beside their work. */
export function admission(
  connection: Connection,
  settings: Settings,
  use: "read" | "write" | "lease",
  warn: Warn,
): Admit {
  let passedAt: number | undefined;
  let checking: Promise<void> | undefined;

  async function check(): Promise<void> {
    await connection.confirmDatabase();
    // Before the survey, because a Cluster client knows its masters only once it has sent something.
    await checkLayoutVersion(connection, settings.prefix, use !== "read");
    const survey = await surveyMasters(connection);
    // One master that is down must not take the other masters' slots with it.
    const masters = survey.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
    if (masters.length === 0) {
      throw new OncewardError("store-unavailable", "Redis stopped answering. Check that it is up, then try again.");
    }
    const eviction = evictionFinding(masters, settings);
    if (eviction.status === "error") throw new OncewardError("store-misconfigured", eviction.message);
    if (use === "read") return;
    if (!settings.allowEviction && evictsOnlyLeases(masters)) warn(eviction);
    warn(consistencyFinding(masters));
    if (use === "write") warn(durabilityFinding(masters, settings));
  }

  function startCheck(): Promise<void> {
    const started = check().then(
      () => {
        checking = undefined;
        passedAt = Date.now();
      },
      (error) => {
        checking = undefined;
        if (!isOncewardError(error, "store-unavailable")) passedAt = undefined;
        throw error;
      },
    );
    // Nobody awaits a later check. If it refuses the server, the next caller checks again and is told.
    started.catch(() => {});
    return started;
  }

  return () => {
    if (passedAt === undefined || Date.now() - passedAt > RECHECK_AFTER_MS) checking ??= startCheck();
    return passedAt === undefined ? checking : undefined;
  };
}
