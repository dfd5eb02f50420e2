import { defineTool, type Tool, type ToolContext, type UndoArgs, type UndoDefinition } from "@onceward/core";
import { messageOf } from "@onceward/core/adapter";
import { runningCall } from "./call-context.ts";
import { ErrorResult } from "./error-results.ts";
import { withInnerHalts } from "./nesting.ts";
import { misconfigured, type ToolOptions, type ToolSettings } from "./options.ts";
import { decodeValue, encodeArguments, encodeValue, withoutTypes } from "./values.ts";

export type Execute = (args: unknown, context: ToolContext) => unknown;

/** A framework's tool that can be guarded. */
interface Runnable {
  /** Runs it with no agent around it. */
  execute: Execute;
  timeoutMs?: number | undefined;
  /** The framework has checks of its own for it, such as `needsApproval` or a guardrail. */
  checked?: boolean;
  /** Its MCP annotations. */
  hints?: { readOnlyHint?: unknown; idempotentHint?: unknown } | undefined;
  /** Whether a result reports an error. */
  isError?: ((result: unknown) => boolean) | undefined;
  /** Its schema: gives the output, or throws. An approver's edit goes through it. */
  parse?(args: unknown): unknown;
}

/** A framework's tool, or why it cannot be guarded. */
export type NativeTool = { name: string } & (Runnable | { obstacle: string });

/** What the guard knows of a tool that core does not. */
export interface ToolTraits extends Pick<Runnable, "isError">, Pick<ToolSettings, "stoppable" | "repeatWhenSeen"> {}

/** A core tool for each one that is not named `unguarded`, by name. */
export function coreTools(natives: NativeTool[], options: ToolOptions<unknown, unknown>): Map<string, Tool> {
  return new Map([...guardedTools(natives, options)].map(([name, { tool }]) => [name, tool]));
}

export function guardedTools(natives: NativeTool[], options: ToolOptions<unknown, unknown>) {
  const settings = new Map(Object.entries((options.settings ?? {}) as Record<string, ToolSettings>));
  const tools = new Map<string, { tool: Tool; traits: ToolTraits }>();
  for (const native of natives) {
    const { name } = native;
    if (options.unguarded?.includes(name)) continue;
    if ("obstacle" in native) {
      throw misconfigured(
        `The tool "${name}" cannot be guarded: ${native.obstacle}. To run it so, name it in \`unguarded\`.`,
      );
    }
    if (tools.has(name)) throw misconfigured(`Two tools are named "${name}". Rename one.`);
    const own = settings.get(name) ?? undefined;
    if (own !== undefined) checkSettings(name, own);
    const { stoppable, repeatWhenSeen, ...definition } = { ...hinted(native, own, options.trustHints), ...own };
    const traits = { stoppable, repeatWhenSeen, isError: native.isError };
    tools.set(name, { tool: coreTool(native, definition, traits), traits });
  }

  const stray = [...settings.keys()].find((name) => !tools.has(name));
  if (stray !== undefined) {
    throw misconfigured(
      `\`settings\` names "${stray}", which is not a guarded tool. Use one of: ${[...tools.keys()].join(", ")}.`,
    );
  }
  return tools;
}

/** A framework's `execute` as core runs it: on stored arguments, for a result that can be stored. */
export function asCoreExecute(execute: Execute, { isError }: ToolTraits, onHalt?: (error: unknown) => void): Execute {
  return async (args, context) => {
    const result = await withInnerHalts(() => runningCall.run(context, execute, decodeValue(args), context), onHalt);
    const stored = encodeValue(result);
    if (isError?.(result)) throw new ErrorResult(result, stored);
    return stored;
  };
}

function checkSettings(name: string, own: ToolSettings): void {
  if (typeof own !== "object" || ["name", "input", "execute"].some((field) => field in own)) {
    throw misconfigured(`Make the settings of "${name}" an object with no \`name\`, \`input\` or \`execute\`.`);
  }
  for (const flag of ["stoppable", "repeatWhenSeen"] as const) {
    if (typeof (own[flag] ?? false) !== "boolean") throw misconfigured(`Make \`${flag}\` of "${name}" true or false.`);
  }
}

/** A server may lie. Untrusted, its hint only lets a twin run: the call is still recorded, judged and blocked as a write. */
function hinted({ hints }: Runnable, own: ToolSettings | undefined, trusted = false): ToolSettings {
  if (own?.effect || own?.key || !hints) return {};
  if (trusted && hints.readOnlyHint === true) return { effect: "READ_ONLY" };
  const repeats = trusted ? hints.idempotentHint === true : hints.readOnlyHint === true && !own;
  return repeats ? { repeatAfterMs: 0 } : {};
}

function coreTool(native: Runnable & { name: string }, settings: ToolSettings, traits: ToolTraits): Tool {
  const { effect = "NON_IDEMPOTENT_WRITE", timeoutMs = native.timeoutMs } = settings;
  // Checks the settings as the user wrote them, before any is wrapped.
  const plain = defineTool({ ...settings, name: native.name, effect, timeoutMs, execute: native.execute });
  const { key, concurrency, reconcile, notApplied, undo } = plain;
  const { parse } = native;
  return defineTool({
    ...plain,
    callerChecks: native.checked || undefined,
    input: parse && { "~standard": { version: 1, validate: (args) => validate(parse, args) } },
    execute: asCoreExecute(native.execute, traits),
    key: key && ((args) => key(decodeValue(args))),
    concurrency: concurrency && { ...concurrency, resource: (args) => concurrency.resource(decodeValue(args)) },
    reconcile:
      reconcile &&
      (async (args, context) => {
        const found = await reconcile(decodeValue(args), context);
        return found?.status === "applied" ? { ...found, result: encodeValue(found.result) } : found;
      }),
    undo: undo && withDecodedCall(undo),
    // Where a key promises "once", an error result is no more proof than a throw.
    notApplied: notApplied ?? (key ? undefined : (error) => error instanceof ErrorResult),
  });
}

function withDecodedCall(undo: UndoDefinition): UndoDefinition {
  const decoded = (call: UndoArgs) => ({ ...call, args: decodeValue(call.args), result: decodeValue(call.result) });
  const { reconcile } = undo;
  return {
    ...undo,
    execute: (call, context) => runningCall.run(context, () => undo.execute(decoded(call), context)),
    reconcile: reconcile && ((call, context) => reconcile(decoded(call), context)),
  };
}

/** What is validated here is an edit of stored arguments, which are text where the schema's input was. */
async function validate(parse: (args: unknown) => unknown, stored: unknown) {
  try {
    return { value: encodeArguments(await parse(JSON.parse(JSON.stringify(withoutTypes(stored))))) };
  } catch (error) {
    return { issues: [{ message: messageOf(error) }] };
  }
}
