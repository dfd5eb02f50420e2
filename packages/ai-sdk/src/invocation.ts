import type { ApprovalRequest } from "@onceward/core";
import type { GuardedAgent, GuardedRun } from "@onceward-dev/agent-guard";
import type { CallOptions, Reply } from "./reply.ts";

/** The points at which a chat does more than a plain loop. */
export interface Hooks {
  /** Comes before anything is decided about a call. */
  beforeCall(id: string, input: unknown): Promise<void>;
  /** The call awaits a signature. Says whether the loop pauses for it. */
  pausesFor(id: string, request: ApprovalRequest): Promise<boolean>;
  onPause(id: string, input: unknown): Promise<void>;
  /** The last change to what the model is sent. It plays no part in a step's identity. */
  amend(prompt: CallOptions["prompt"]): CallOptions["prompt"];
  onHalt(id: string, error: unknown): Promise<void>;
}

export const PLAIN_LOOP: Hooks = {
  beforeCall: async () => {},
  pausesFor: async () => true,
  onPause: async () => {},
  amend: (prompt) => prompt,
  onHalt: async () => {},
};

/** An agent in one run, which the guarded model and tools share. */
export interface Invocation {
  agent: GuardedAgent<Reply>;
  run: GuardedRun<Reply>;
  hooks: Hooks;
  unguarded: readonly string[];
}
