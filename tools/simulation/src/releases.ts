import * as main from "@onceward/core";
import * as adapter from "@onceward/core/adapter";
import * as oldMain from "core-release-1";
import * as oldAdapter from "core-release-1/adapter";

/** The core under test: the built one, or a copy with a rule broken. */
export type Core = typeof main & typeof adapter;

export const builtCore: Core = { ...main, ...adapter };

/** It has today's type, so work must look at `isRelease1` before it uses anything that came later. */
export const release1 = { ...oldMain, ...oldAdapter } as unknown as Core;

/** Release 1 refuses a stream that has any other. */
export const RELEASE_1_KINDS: ReadonlySet<string> = new Set(
  `APPROVAL APPROVAL_EXPIRED APPROVAL_VOIDED CANCELLATION CLOSED DECISION_SEAL DUPLICATE FAILURE HEARTBEAT KEY_ABANDONED
   KEY_CLAIM KEY_CONFLICT KEY_OUTCOME KEY_REPLAY NOT_STARTED OBSERVATION OPENED POLICY_DECISION PRUNED RESOLUTION RESULT
   REVISION START STEP UNKNOWN`.split(/\s+/),
);
