import { AsyncLocalStorage } from "node:async_hooks";
import { channel } from "node:diagnostics_channel";

/** One call of `generateText` or `streamText`. */
export interface Loop {
  /** The ids of the calls that its latest reply made. */
  lastCalls: string[];
}

// Held here, since Node may collect a channel that nothing refers to.
let starts: ReturnType<typeof channel> | undefined;
const loops = new AsyncLocalStorage<Loop | undefined>();

/** A model is not told which loop is asking, but the SDK's tracing channel says where each begins. */
export function watchLoops(): void {
  if (starts) return;
  starts = channel("tracing:ai:telemetry:start");
  starts.bindStore(loops, (message) => {
    const { type } = message as { type: string };
    return type === "generateText" || type === "streamText" ? { lastCalls: [] } : loops.getStore();
  });
}

/** Nothing if the host has turned the SDK's telemetry off, or calls the model by hand. */
export function currentLoop(): Loop | undefined {
  return loops.getStore();
}
