import {
  type CallDetails,
  inspect,
  inspectCall,
  isOncewardError,
  openTrajectory,
  type RunRef,
  type Runtime,
} from "@onceward/core";
import type { Place } from "./page.ts";
import { asUnreadable, type UnreadableRun } from "./read-run.ts";

const PREVIEW_LENGTH = 120;

/** A call that `searchCalls` found, as its run has it now. */
export interface FoundCall extends RunRef, CallDetails {
  /** The start of its arguments as JSON, for a list. */
  preview: string;
}

/** Gives a function that reads a call from its run. It gives nothing for a run that is pruned, or that it adds to `failures`. */
export function callLoader(runtime: Runtime, failures: UnreadableRun[], signal: AbortSignal | undefined) {
  const idsByRun = new Map<string, Promise<string[]>>();

  return async ({ tenant, runId, index }: Place): Promise<FoundCall | undefined> => {
    signal?.throwIfAborted();
    try {
      const run = openTrajectory(runtime, runId, { tenant });
      const key = JSON.stringify([tenant, runId]);
      const ids =
        idsByRun.get(key) ?? inspect(run).then(({ receipts }) => receipts.map(({ toolCallId }) => toolCallId));
      idsByRun.set(key, ids);
      const toolCallId = (await ids)[index];
      const call = toolCallId === undefined ? undefined : await inspectCall(run, toolCallId);
      return call && { tenant, runId, ...call, preview: previewOf(call) };
    } catch (error) {
      const wasJustPruned = isOncewardError(error, "unknown-call") || isOncewardError(error, "run-closed");
      const isReported = failures.some((run) => run.tenant === tenant && run.runId === runId);
      if (!wasJustPruned && !isReported) failures.push(asUnreadable({ tenant, runId }, error));
      return undefined;
    }
  };
}

function previewOf({ args }: CallDetails): string {
  const characters = [...JSON.stringify(args).slice(0, 2 * PREVIEW_LENGTH + 1)];
  return characters.length > PREVIEW_LENGTH
    ? `${characters.slice(0, PREVIEW_LENGTH - 1).join("")}…`
    : characters.join("");
}
