import type { Approver } from "@onceward/core";

/** What is done with a call. */
export type McpDecision = "allow" | "deny" | "require-approval";

/** A limit on what a tool's calls may add up to. Tools that give one `name` share the budget. */
export interface McpBudget {
  name: string;
  /** The top-level argument that holds the amount, a whole number from 0 up. Without it, each call counts as 1. */
  amount?: string;
  /** A top-level argument, each value of which has a budget of its own, named `<name>/<value>`. */
  per?: string;
  limit: number;
  /** How long an amount counts. */
  windowMs: number;
}

/** The settings of one tool. */
export interface McpToolConfig {
  /** Default: `READ_ONLY` if the server marks the tool `readOnlyHint` and hints are trusted, else `NON_IDEMPOTENT_WRITE`. */
  effect?: "PURE" | "READ_ONLY" | "IDEMPOTENT_WRITE" | "NON_IDEMPOTENT_WRITE";
  /** The same arguments run once, for good. It makes the tool a write. */
  once?: boolean;
  /** The name of an argument, each value of which runs once, for good. It makes the tool a write. */
  key?: string;
  /** Default: the configuration's `reads` or `writes`. */
  policy?: McpDecision;
  /** Whose answer counts: any one of a list, or one from each of several lists. Default: any approver's. */
  approvers?: Approver[] | Approver[][];
  /** The top-level arguments that an approver may change. */
  editable?: string[];
  budgets?: McpBudget[];
  /** What is done with a call that a budget has no room for. Default "deny". */
  overBudget?: "deny" | "require-approval";
  /**
   * What an error reply to a write means. `pass`: it is the call's result. `not-applied`: nothing happened, so the key
   * stays free. `block`: the outcome is unknown. Default `block` with `once` or `key`, else `pass`.
   */
  onError?: "pass" | "not-applied" | "block";
  /** The host's cancellation reaches a running write. Unless the server then gives a result, the outcome is unknown. */
  stoppable?: boolean;
  /** The server does not always list this tool, so its absence is no mistake. */
  optional?: boolean;
}

/** How a server is guarded. With no settings, every call is allowed and recorded. */
export interface McpConfig {
  /** Guards with one name and one store share their blocks, keys and approvals. Its tenant is `mcp:<name>`. */
  name?: string;
  /** By tool name. */
  tools?: Record<string, McpToolConfig>;
  /** Whether the server's `readOnlyHint` makes a tool a read. If not, only `effect` does. Default true. */
  trustHints?: boolean;
  /** For reads with no `policy` of their own. Default "allow". */
  reads?: McpDecision;
  /** For writes with no `policy` of their own. Default "allow". */
  writes?: McpDecision;
  /** Each approver's Ed25519 public key, as PEM text. A file may give the key's path instead. */
  approvers?: Record<string, string>;
  /** The Ed25519 public keys of hosts that sign people in and vouch for them and their groups. Given like `approvers`. */
  issuers?: Record<string, string>;
  /** An Open Policy Agent rule that decides every call. `tokenEnv` names the variable that holds its bearer token. */
  opa?: { url: string; path: string; tokenEnv?: string; timeoutMs?: number };
  /** How long a reply that the host never got is kept for its retry. Default 24 hours. */
  replayForMs?: number;
  /** How long a write is waited for once the host has given up on it. Its outcome is then unknown. Default 10 minutes. */
  lateReplyMs?: number;
  /** The log goes on in a new run after this many calls, or after a day. Default 1,000. */
  callsPerRun?: number;
  /** How long a finished run is kept. Default 30. */
  keepDays?: number | "forever";
  /** How long a silent guard, and its host, is taken to be alive. Default 15 s. */
  leaseMs?: number;
  /** How long after that a lost write may still take effect. Default 30 s. */
  settleMs?: number;
}
