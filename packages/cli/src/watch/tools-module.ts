import { OncewardError, type RuntimeOptions } from "@onceward/core";
import type { WatchOptions } from "@onceward/worker";
import { importModule } from "../import-module.ts";

const EXPORTS = [
  "tools",
  "notify",
  "policy",
  "authenticator",
  "idempotencyProofs",
  "leaseMs",
  "settleMs",
  "limits",
  "events",
  "tracer",
] as const;

export type ToolsModule = Partial<Pick<RuntimeOptions & WatchOptions, (typeof EXPORTS)[number]>>;

/** Reads the named exports, or the members of the default one. `createRuntime` and `watch` check their values. */
export async function loadToolsModule(path: string): Promise<ToolsModule> {
  const exported: ToolsModule = await importModule(
    "The tools' module",
    path,
    (found: ToolsModule & { default?: ToolsModule }) =>
      Object.fromEntries(EXPORTS.map((name) => [name, found[name] ?? found.default?.[name]])),
  );
  // With no policy every write is denied, for good, which would undo people's approvals.
  if (!Array.isArray(exported.tools) || !exported.policy) {
    const advice = "Export the list of tools and the policy that your agents use.";
    throw new OncewardError("invalid-config", `${path} must export \`tools\` and \`policy\`. ${advice}`);
  }
  if (exported.notify !== undefined && !Array.isArray(exported.notify)) {
    throw new OncewardError("invalid-config", `The \`notify\` of ${path} must be a list of senders or functions.`);
  }
  return exported;
}
