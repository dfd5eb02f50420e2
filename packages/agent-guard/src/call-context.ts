import { AsyncLocalStorage } from "node:async_hooks";
import { OncewardError, type ToolContext } from "@onceward/core";

export const runningCall = new AsyncLocalStorage<ToolContext>();

/**
 * The attempt that the calling tool is running in: its `idempotencyKey`, `fence`, `signal` and ids.
 * Throws `invalid-request` outside a guarded tool.
 */
export function callContext(): ToolContext {
  const context = runningCall.getStore();
  if (context) return context;
  throw new OncewardError(
    "invalid-request",
    "No guarded tool is running. Run this tool through what guard() returned.",
  );
}
