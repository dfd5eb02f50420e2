import type { Tool, Trajectory } from "@onceward/core";
import { findCall } from "./bypassed-calls.ts";
import { encodeArguments, hasReservedKey } from "./values.ts";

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

interface Sealing {
  /** The core tool, with a schema that answers what the framework has parsed already. */
  tool: Tool;
  args: unknown;
  /** It is a repaired call that the journal knows. */
  wasSealed?: boolean;
}

/** What to give core for this call. */
export async function sealingOf(trajectory: Trajectory, call: NativeCall): Promise<Sealing> {
  const { id, received, parsed = {}, repaired } = call;
  const validate = () => ({ value: encodeArguments(parsed) });
  const tool: Tool = { ...call.tool, input: { "~standard": { version: 1, validate } } };
  if (!repaired) return { tool, args: hasReservedKey(received) ? received : encodeArguments(received) };
  // A repair is often a model's work, and a replay's may differ. The first one that was sealed stands.
  const stored = await findCall(trajectory, id);
  return stored ? { tool, args: stored.args, wasSealed: true } : { tool, args: encodeArguments(parsed) };
}
