import type { Runtime } from "@onceward/core";
import type { Environment } from "@onceward/core/adapter";
import type { Settings } from "./options.ts";
import type { LogAccess } from "./streams/log.ts";
import type { Tasks } from "./tasks.ts";
import type { WatchError } from "./watch-error.ts";

/** What the parts of one worker share. */
export interface Context extends Settings, LogAccess {
  runtime: Runtime;
  environment: Environment;
  tasks: Tasks;
  /** Aborts when no more work may start. */
  stopping: AbortSignal;
  /** Aborts when the work under way has had its time. */
  stopped: AbortSignal;
  report(error: WatchError): void;
}
