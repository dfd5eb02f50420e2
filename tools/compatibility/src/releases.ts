import * as main from "@onceward/core";
import * as audit from "@onceward/core/audit";
import * as oldMain from "core-release-1";
import * as oldAudit from "core-release-1/audit";

export type Core = typeof main & typeof audit;

export const today: Core = { ...main, ...audit };

/** From `fixtures/release-1/core.tgz`. It has today's type, so use only what it had. */
export const release1 = { ...oldMain, ...oldAudit } as unknown as Core;
