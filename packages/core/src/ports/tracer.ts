import type { EffectClass } from "../format/effect-class.ts";
import type { Json } from "../format/strict-json.ts";
import type { ToolEvent } from "./events.ts";
import type { Outcome, RunRef } from "./outcome.ts";

/** A call that is about to be handled. */
export interface TracedCall extends RunRef {
  toolCallId: string;
  tool: string;
  effect: EffectClass;
  /** `resume`, `recover` or a worker asks, and not an agent. */
  byRecovery: boolean;
  /** A copy of its valid arguments, if its caller brought any. */
  args(): Json | undefined;
}

/** Observes calls, and cannot change one: what it returns or throws is ignored. `@onceward/otel` has one. */
export interface Tracer {
  /** Wraps each `callTool`, `execTool` and start by recovery. Call `run` at once, in the context that the tool should have. */
  call(call: TracedCall, run: () => Promise<Outcome>): unknown;
  /** Hears what an `EventSink` hears. */
  emit?(event: ToolEvent): void;
  /** Is given each runtime that is created with this tracer. */
  attach?(runtime: { readonly id: string }): void;
}
