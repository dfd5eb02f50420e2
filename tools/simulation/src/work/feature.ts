import type { ApprovalRequest, PolicyDecision, PolicyEvaluationPort, ToolDefinition } from "@onceward/core";
import type { Invocation } from "../judge/ledger.ts";
import type { Args } from "../settings.ts";
import type { Host } from "../world/host.ts";
import type { Staff } from "./staff.ts";
import type { Worker } from "./worker.ts";

/** Work on one subject, beside the agents' calls. It is made anew for each seed, and implements what it needs. */
export interface Feature {
  /** Starts the workers and faults that it adds to a storm. */
  storm?(staff: Staff): void;
  /** Runs beside the jobs of an agent's worker. */
  agent?(worker: Worker): Promise<unknown>;
  /** Changes a tool's definition, before `host` defines it. */
  tool?(host: Host, definition: ToolDefinition<Args, unknown>): void;
  /** Whether the provider turns away a request as it arrives. The tool then throws, as if its connection broke. */
  refuses?(invocation: Invocation): boolean;
  /** Runs inside a write, once the provider has answered. What it throws, the tool throws. */
  afterEffect?(invocation: Invocation): Promise<void>;
  /** Changes policy's answer, before the ledger learns of it. */
  verdict?(host: Host, request: Parameters<PolicyEvaluationPort["evaluate"]>[0], answer: PolicyDecision): void;
  /** Answers a request in the operator's place. */
  decide?(operator: Worker, request: ApprovalRequest): Promise<void>;
  /** Runs in each round of the clean-up, when no fault strikes, before the operator and recovery. */
  cleanUp?(cleaner: Worker, round: number): Promise<void>;
}
