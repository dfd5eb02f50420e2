import type { ActionDigest } from "../format/digest.ts";
import type { EffectClass } from "../format/effect-class.ts";
import type { CallStatus } from "./outcome.ts";

/** One durable step of a call. It carries no arguments, result, seal or error text. */
export interface ToolEvent {
  /** The kind of node that was written, such as "START" or "OBSERVATION". Later releases may add kinds. */
  type: string;
  /** In epoch milliseconds. */
  at: number;
  tenant: string;
  runId: string;
  toolCallId: string;
  tool: string;
  effect: EffectClass;
  actionDigest: ActionDigest;
  /** Where the call stood after this step. */
  status: CallStatus;
  attempt?: number;
  /** How long the attempt had run. */
  durationMs?: number;
  /** If this step ends a wait for an approver or an operator: how long that was. */
  waitedMs?: number;
}

/**
 * Hears what this runtime wrote, in the async context of the operation that wrote it. It is never awaited and its
 * errors are ignored, so it is no audit log.
 */
export interface EventSink {
  emit(event: ToolEvent): void;
}
