import type { UndoArgs } from "@onceward/core";
import { type ToolSettings as CommonSettings, misconfigured } from "@onceward-dev/agent-guard";
import { fromStored, toStored } from "./stored-result.ts";

/** How to treat one tool. `effect` defaults to `NON_IDEMPOTENT_WRITE`. */
export interface ToolSettings<Args = unknown, Result = unknown> extends CommonSettings<Args, Result> {
  /** Promises that this write calls `interrupt()` only before it has had any effect, and so lets it. */
  interruptsFirst?: boolean;
}

type WithSettings = { settings?: unknown };

const entriesOf = ({ settings }: WithSettings) =>
  Object.entries((settings ?? {}) as Record<string, ToolSettings | undefined>);

export function interruptsFirst(options: WithSettings, tool: string): boolean {
  const flag = entriesOf(options).find(([name]) => name === tool)?.[1]?.interruptsFirst ?? false;
  if (typeof flag !== "boolean") throw misconfigured(`Make \`interruptsFirst\` of "${tool}" true or false.`);
  return flag;
}

/** The options as the shared guard takes them. It deals in stored results, where the host's functions have a `Command`. */
export function commonOptions<Options extends WithSettings>(options: Options): Options {
  return { ...options, settings: Object.fromEntries(entriesOf(options).map(([name, own]) => [name, converted(own)])) };
}

/** Leaves whatever has the wrong type as it is, for the check that names it. */
function converted(own: ToolSettings | undefined): CommonSettings | undefined {
  if (typeof own !== "object" || own === null) return own;
  const { interruptsFirst: _, ...common } = own;
  const { reconcile, undo } = own;
  if (typeof reconcile === "function") {
    common.reconcile = async (args, context) => {
      const found = await reconcile(args, context);
      return found?.status === "applied"
        ? { ...found, result: await toStored(found.result, context.toolCallId) }
        : found;
    };
  }
  if (typeof undo?.execute === "function") {
    common.undo = { ...undo, execute: async (call, context) => undo.execute(await unpacked(call), context) };
    const { reconcile: lookUp } = undo;
    if (typeof lookUp === "function")
      common.undo.reconcile = async (call, context) => lookUp(await unpacked(call), context);
  }
  return common;
}

async function unpacked(call: UndoArgs): Promise<UndoArgs> {
  return { ...call, result: await fromStored(call.result, call.toolCallId, []) };
}
