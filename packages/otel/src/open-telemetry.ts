import { AsyncLocalStorage } from "node:async_hooks";
import { OncewardError, type TracedCall, type Tracer } from "@onceward/core";
import { isWrite } from "@onceward/core/adapter";
import {
  type MeterProvider,
  metrics,
  type Span,
  SpanKind,
  SpanStatusCode,
  type TracerProvider,
  trace,
} from "@opentelemetry/api";
import manifest from "../package.json" with { type: "json" };
import { callAttributes, contentAttributes, jsonAttribute } from "./attributes.ts";
import { type Ending, endingOf, endingOfThrow } from "./ending.ts";
import { instrumentsOf, observePending } from "./instruments.ts";

/** The options of {@link openTelemetry}. */
export interface OpenTelemetryOptions {
  /** Puts arguments, results and the text of errors and reasons on spans. Default false. */
  captureContent?: boolean;
  /** Whether to count the pending calls, which reads every open run at each collection. Default true. */
  pending?: boolean;
  /** Default: the global one. */
  tracerProvider?: TracerProvider;
  /** Default: the global one. */
  meterProvider?: MeterProvider;
}

interface OpenCall {
  call: TracedCall;
  span: Span;
  startedAt: number;
  hasStarted: boolean;
}

const OPTION_TYPES: Record<string, string> = {
  captureContent: "boolean",
  pending: "boolean",
  tracerProvider: "object",
  meterProvider: "object",
};

/**
 * Gives each call a span, and counts outcomes, duplicates, waits and what is pending. Start the SDK first.
 *
 * @example
 * const runtime = createRuntime({ store, policy, tracer: openTelemetry() });
 */
export function openTelemetry(options: OpenTelemetryOptions = {}): Tracer {
  for (const [name, value] of Object.entries(options)) {
    if (Object.hasOwn(OPTION_TYPES, name) && [OPTION_TYPES[name], "undefined"].includes(typeof value)) continue;
    const known = Object.entries(OPTION_TYPES).map(([option, type]) => `${option} (${type})`);
    throw new OncewardError("invalid-config", `openTelemetry cannot take this \`${name}\`. Use ${known.join(", ")}.`);
  }
  const { captureContent = false, pending = true, tracerProvider = trace.getTracerProvider() } = options;
  const tracer = tracerProvider.getTracer(manifest.name, manifest.version);
  const meter = (options.meterProvider ?? metrics.getMeterProvider()).getMeter(manifest.name, manifest.version);
  const instruments = instrumentsOf(meter);
  // Not OpenTelemetry's own context, which a host that wants only metrics may not have set up.
  const current = new AsyncLocalStorage<OpenCall>();

  function end({ call, span, startedAt }: OpenCall, { status, disposition, reason, isError }: Ending): void {
    const tool = { "gen_ai.tool.name": call.tool };
    const why = reason && { "onceward.reason": reason };
    const outcome = { "onceward.status": status, "onceward.disposition": disposition, ...why };
    const error = isError && { "error.type": reason };
    span.setAttributes({ ...outcome, ...error });
    if (isError) span.setStatus({ code: SpanStatusCode.ERROR, message: reason });
    span.end();

    const seconds = (performance.now() - startedAt) / 1_000;
    instruments.calls.add(1, { ...tool, ...outcome });
    instruments.duration.record(seconds, { ...tool, "gen_ai.tool.type": "function", ...error });
    if (status === "succeeded" && disposition === "replayed" && isWrite(call.effect)) {
      instruments.duplicates.add(1, { ...tool, ...why });
    }
  }

  return {
    call(call, run) {
      const attributes = {
        ...callAttributes(call),
        ...(captureContent && jsonAttribute("gen_ai.tool.call.arguments", call.args())),
      };
      return tracer.startActiveSpan(`execute_tool ${call.tool}`, { kind: SpanKind.INTERNAL, attributes }, (span) => {
        const open: OpenCall = { call, span, startedAt: performance.now(), hasStarted: false };
        return current.run(open, run).then(
          (outcome) => {
            if (captureContent) span.setAttributes(contentAttributes(outcome));
            end(open, endingOf(outcome, open.hasStarted));
          },
          (error) => end(open, endingOfThrow(error)),
        );
      });
    },

    emit({ type, tenant, runId, tool, status, attempt, waitedMs }) {
      if (waitedMs !== undefined) {
        const attributes = { "gen_ai.tool.name": tool, "onceward.ended_by": type.toLowerCase() };
        instruments.waits.record(waitedMs / 1_000, attributes);
      }
      const open = current.getStore();
      if (open?.call.tenant !== tenant || open.call.runId !== runId || open.call.tool !== tool) return;
      open.hasStarted ||= type === "START";
      if (type === "HEARTBEAT" || !open.span.isRecording()) return;
      open.span.addEvent(`onceward.${type.toLowerCase()}`, {
        "onceward.status": status,
        ...(attempt && { "onceward.attempt": attempt }),
      });
    },

    attach(runtime) {
      if (pending) observePending(instruments.pending, new WeakRef(runtime));
    },
  };
}
