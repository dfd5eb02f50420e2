import type { EffectClass, PolicyEvaluationPort } from "@onceward/core";
import { isWrite } from "@onceward/core/adapter";
import { opaPolicy } from "@onceward/policy-opa";
import type { McpConfig, McpToolConfig } from "./config.ts";

export const DAY_MS = 24 * 60 * 60 * 1000;
/** The longest that a timer can wait. */
export const MAX_DELAY_MS = 2 ** 31 - 1;

export interface GuardLimits {
  replayForMs: number;
  lateReplyMs: number;
  callsPerRun: number;
  keepMs: number;
  leaseMs: number;
  /** How long a call waits for another process that is in its way. */
  busyForMs: number;
}

/** How one tool is treated, given its settings and the server's hint. */
export interface ToolSettings {
  effect: EffectClass;
  isWrite: boolean;
  once: boolean;
  stoppable: boolean;
  key: string | undefined;
  onError: NonNullable<McpToolConfig["onError"]>;
}

export function limitsOf(config: McpConfig): GuardLimits {
  const { replayForMs = DAY_MS, lateReplyMs = 600_000, callsPerRun = 1_000, keepDays = 30, leaseMs = 15_000 } = config;
  return {
    replayForMs,
    lateReplyMs,
    busyForMs: Math.max(lateReplyMs, 60_000),
    callsPerRun,
    leaseMs,
    keepMs: keepDays === "forever" ? Infinity : keepDays * DAY_MS,
  };
}

export function toolConfigOf({ tools = {} }: McpConfig, name: string): McpToolConfig {
  return (Object.hasOwn(tools, name) && tools[name]) || {};
}

export function toolSettingsOf(config: McpConfig, name: string, readOnlyHint: boolean): ToolSettings {
  const { effect: given, once = false, stoppable = false, key, onError } = toolConfigOf(config, name);
  const isKeyed = once || key !== undefined;
  const isHintedRead = readOnlyHint && config.trustHints !== false;
  const effect = given ?? (isHintedRead && !isKeyed && !onError ? "READ_ONLY" : "NON_IDEMPOTENT_WRITE");
  return {
    effect,
    isWrite: isWrite(effect),
    once,
    stoppable,
    key,
    onError: onError ?? (isKeyed ? "block" : "pass"),
  };
}

export function opaOf({ opa }: McpConfig): PolicyEvaluationPort | undefined {
  if (!opa) return undefined;
  const { tokenEnv, ...options } = opa;
  const token = tokenEnv && process.env[tokenEnv];
  if (tokenEnv && !token) throw new Error(`the variable ${tokenEnv} is not set`);
  return opaPolicy({ ...options, token });
}
