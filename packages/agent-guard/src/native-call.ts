import { isDeepStrictEqual } from "node:util";
import type { Tool, Trajectory } from "@onceward/core";
import { findCall } from "./bypassed-calls.ts";
import { decodeValue, encodeArguments, hasReservedKey } from "./values.ts";

/** A call as a framework hands it over. */
export interface NativeCall {
  id: string;
  tool: Tool;
  /** The arguments as the model wrote them. They are sealed, so that a schema's random default changes no identity. */
  received: unknown;
  /** The output of the tool's schema. The first one is stored, and is what policy, the approver and the tool see. */
  parsed: unknown;
  /** Something changed the call after the model wrote it, so `parsed` is sealed in place of `received`. */
  repaired?: boolean;
  /** Runs the framework's own checks on an approver's edit. True if they pass. */
  recheck?(editedArgs: unknown): boolean | Promise<boolean>;
  /** A read that failed earlier runs again, unless the model has seen that failure. */
  retriesRead?: boolean;
  signal?: AbortSignal | undefined;
}

/** What to seal for this call. `wasSealed` marks a repaired call that the journal knows already. */
export async function sealedArgs(
  trajectory: Trajectory,
  call: NativeCall,
): Promise<{ args: unknown; wasSealed?: true }> {
  const { id, received, parsed = {}, repaired } = call;
  if (!repaired) return { args: hasReservedKey(received) ? received : encodeArguments(received) };
  // A repair is often a model's work, and a replay's may differ. The first one that was sealed stands.
  const stored = await findCall(trajectory, id);
  return stored ? { args: stored.args, wasSealed: true } : { args: encodeArguments(parsed) };
}

/**
 * The call's tool for one request to core. Core first validates the call as it arrives, which the framework has done
 * already. Whatever it validates after that is an approver's edit, and goes through the real schema.
 */
export function withParsedInput({ tool, parsed = {} }: NativeCall): Tool {
  let hasArrived = false;
  function validate(args: unknown) {
    if (hasArrived) return tool.input?.["~standard"].validate(args) ?? { value: args };
    hasArrived = true;
    return { value: encodeArguments(parsed) };
  }
  return { ...tool, input: { "~standard": { version: 1, validate } } };
}

/** The digest of an edited call, if the framework's own checks pass on its new arguments. */
export async function checkedDigestOf(trajectory: Trajectory, call: NativeCall): Promise<string | undefined> {
  const stored = await findCall(trajectory, call.id);
  if (!stored?.editedBy) return undefined;
  const wereChecked = isDeepStrictEqual(stored.args, JSON.parse(JSON.stringify(encodeArguments(call.parsed ?? {}))));
  return wereChecked || (await call.recheck?.(decodeValue(stored.args))) ? stored.actionDigest : undefined;
}
