import type { Runtime } from "@onceward/core";
import type { KnownRun } from "./catalog.ts";
import { isUnreadable } from "./index-stream/record.ts";
import { canBeIndexed, inTurn, surveyIndex } from "./index-stream/use-index.ts";
import type { UnreadableRun } from "./read-run.ts";
import { scan } from "./scan.ts";

export type { UnreadableRun };

/** For work that may have to read many runs. */
export interface Progress {
  /** Ends the work, which then rejects with the signal's reason. What has been indexed stays. */
  signal?: AbortSignal;
  /** Called after each run that had to be read, with the count so far. */
  onProgress?(runsRead: number): unknown;
}

/** How far a search's answer can be trusted, and what it cost. */
export interface Coverage {
  /** With `scan`, every run was read, and the next search will read them again. */
  source: "index" | "scan";
  /** The runs that could not be read, and so were not searched. */
  failures: UnreadableRun[];
  /** Why the index could not be read or kept. The results are whole all the same. */
  warning?: string;
}

export interface Scope extends Progress {
  tenants: readonly string[] | undefined;
  /** What to look for in each call's text. */
  text: string | undefined;
}

export interface Survey extends Coverage {
  runs: KnownRun[];
}

/** The runs of some tenants as they are now. */
export async function survey(runtime: Runtime, scope: Scope): Promise<Survey> {
  scope.signal?.throwIfAborted();
  if (!canBeIndexed(runtime)) return scan(runtime, scope);
  try {
    const { refusal, ...found } = await inTurn(runtime, scope.signal, (shared) => surveyIndex(runtime, shared, scope));
    const warning = refusal && `The search index could not be saved, so searches will be slow. ${refusal.message}`;
    return { ...found, source: "index", ...(warning && { warning }) };
  } catch (error) {
    if (!isUnreadable(error)) throw error;
    const advice = error.code === "decryption-failed" ? " If that key is gone, run `onceward index --rebuild`." : "";
    const warning = `Every run had to be read, because the search index could not be. ${error.message}${advice}`;
    return { ...(await scan(runtime, scope)), warning };
  }
}
