import { messageOf } from "../errors/message-of.ts";
import { OncewardError } from "../errors/onceward-error.ts";
import { argsOf, parseInput } from "../format/digest.ts";
import type { Command } from "../format/node.ts";
import type { Payload } from "../format/payload.ts";
import { sha256 } from "../format/sha256.ts";
import { gateResource } from "../format/stream-name.ts";
import { synchronous } from "../ports/maybe-promise.ts";
import type { AttemptRef } from "../ports/outcome.ts";
import type { Tool } from "../ports/tool.ts";
import { type Call, endedWithNoEffect, isUndone, isUnstarted, phaseOf } from "../state/call.ts";
import { isSameCall, type KeyClaim, type KeyState } from "../state/key.ts";
import { blockersOf, isFarAhead, isLive, unknownAttempts, type Viewpoint } from "../state/liveness.ts";
import { findCall, type RunState } from "../state/run.ts";
import type { RuleContext } from "./decide.ts";
import { isBeingUndone } from "./undo.ts";

/** What has become of the call that holds a business key. */
export type Holder =
  | { kind: "no-effect" | "unstarted" | "running" | "abandoned" | "missing" }
  | { kind: "unknown"; blockedBy: AttemptRef[] }
  /** `result` is missing when it is no longer there. */
  | { kind: "succeeded"; result?: Payload | undefined; editedInput?: Payload | undefined };

/** What a call's business key means for it. */
export type KeyFinding = { callId: string } & (
  | { kind: "claimed" | "free" | "busy" }
  | { kind: "blocked"; blockedBy: AttemptRef[] }
  /** The holder's outcome ends the call. */
  | { kind: "settled"; ending: Command }
);

/** Whether a command adds its node to a key's stream. `vacated` is a claim whose call ended with no effect. */
export function decideForKey(
  claim: KeyState,
  command: Command<"KEY_CLAIM" | "KEY_OUTCOME">,
  vacated?: KeyClaim,
): boolean {
  if (command.kind === "KEY_CLAIM") return claim === undefined || isSameCall(vacated, claim);
  return isSameCall(claim, { runId: command.holderRun, toolCallId: command.holderCall }) && !claim?.outcome;
}

/** Asks the holder's own run. */
export function holderIn(state: RunState, claim: KeyClaim, view: Viewpoint): Holder {
  const call = findCall(state, claim.toolCallId);
  if (!call) return { kind: "missing" };
  if (state.retention !== "whole") return { kind: finalOutcomeOf(call) };
  if (endedWithNoEffect(call)) return { kind: "no-effect" };
  if (isUnstarted(call)) return { kind: "unstarted" };
  if (isBeingUndone(state, call)) {
    const blockedBy = blockersOf(state, view);
    return blockedBy.length > 0 ? { kind: "unknown", blockedBy } : { kind: "running" };
  }
  if (call.undo && call.undo.status !== "no-effect") return { kind: finalOutcomeOf(call) };
  if (call.result) return { kind: "succeeded", result: call.result.payload, editedInput: call.edit && call.input };
  if (phaseOf(call) === "abandoned") return { kind: "abandoned" };
  return isLive(call, view) ? { kind: "running" } : { kind: "unknown", blockedBy: unknownAttempts(call, view) };
}

/** A holder that has sat on its claim for a lease is cancelled in its own run, where that competes with its start. */
export function mayEvict(holder: Holder, claim: KeyClaim, { now, leaseMs }: RuleContext): boolean {
  return holder.kind === "unstarted" && (now - claim.claimedAt > leaseMs || isFarAhead(claim.claimedAt, now));
}

/** How a call of a closed run ended. One that had not started never will. */
export function finalOutcomeOf(call: Call): NonNullable<KeyClaim["outcome"]> {
  if (isUndone(call)) return "no-effect";
  if (call.undo?.status === "abandoned") return "abandoned";
  if (call.result) return "succeeded";
  return isUnstarted(call) || endedWithNoEffect(call) ? "no-effect" : "abandoned";
}

/** What a rival gets from a holder that keeps the key. `copy` is the holder's result, stored in the rival's run. */
export function findingFor(call: Call, claim: KeyClaim, holder: Holder, copy?: Payload): KeyFinding {
  const { runId, toolCallId } = claim;
  const callId = call.id;
  const ids = { call: callId, holderRun: runId, holderCall: toolCallId };
  const settled = (ending: Command): KeyFinding => ({ callId, kind: "settled", ending });
  if (holder.kind === "missing") return { callId, kind: "blocked", blockedBy: [{ runId, toolCallId, attempt: 0 }] };
  if (claim.seal !== call.seal || call.edit) return settled({ kind: "KEY_CONFLICT", ...ids });
  if (holder.kind === "unknown") return { callId, kind: "blocked", blockedBy: holder.blockedBy };
  if (holder.kind === "abandoned") return settled({ kind: "KEY_ABANDONED", ...ids });
  if (holder.kind !== "succeeded") return { callId, kind: "busy" };
  return settled(copy ? { kind: "KEY_REPLAY", ...ids, payload: copy } : { kind: "KEY_REPLAY", ...ids, omitted: true });
}

export function keyHashOf(tool: Tool, tenant: string, input: string): string | undefined {
  return (
    tool.key &&
    derive(
      "key",
      input,
      (args) => tool.key?.(args),
      (key) => sha256(JSON.stringify([tenant, tool.name, key])),
    )
  );
}

export function resourceOf({ concurrency }: Tool, tenant: string, input: string): string | undefined {
  return (
    concurrency &&
    derive(
      "resource",
      input,
      (args) => concurrency.resource(args),
      (name) => gateResource(tenant, name),
    )
  );
}

function derive(
  what: string,
  input: string,
  pick: (args: unknown) => unknown,
  scope: (name: string) => string,
): string {
  try {
    const name = synchronous(pick(argsOf(parseInput(input))));
    // Were a missing field let through, every call that lacks it would share the key "undefined".
    if (Number.isFinite(name) || (typeof name === "string" && name !== "" && name.isWellFormed()))
      return scope(String(name));
    throw new Error("it must be a number, or text that is not empty. Check the arguments that it is made from.");
  } catch (cause) {
    const message = `The tool's \`${what}\` cannot be made from these arguments: ${messageOf(cause)}`;
    throw new OncewardError("invalid-arguments", message, { cause });
  }
}
