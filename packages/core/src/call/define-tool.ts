import { types } from "node:util";
import { OncewardError } from "../errors/onceward-error.ts";
import { EffectClass, isWrite } from "../format/effect-class.ts";
import type { Jsonified } from "../format/result-json.ts";
import { MAX_SHARED_HOLDERS } from "../ports/gate.ts";
import type { Tool, ToolDefinition, UndoArgs, UndoDefinition } from "../ports/tool.ts";
import {
  BOOLEAN,
  type Checks,
  COUNT,
  check,
  checkOptions,
  FUNCTION,
  hasMethods,
  milliseconds,
  oneOf,
  RECORD,
  required,
} from "../runtime/option-checks.ts";
import { undoName } from "../state/undo.ts";

const DEFINED = Symbol.for("onceward.tool");

const NAME = check(
  "text of 1 to 256 bytes",
  (name) => typeof name === "string" && name !== "" && name.isWellFormed() && Buffer.byteLength(name) <= 256,
);

// A generator returns before its body has run, which would be recorded as a success.
const EAGER_FUNCTION = check(
  "a function, and not a generator",
  (value) => typeof value === "function" && !types.isGeneratorFunction(value),
);

const TOOL_CHECKS: Checks<ToolDefinition> = {
  name: required(NAME),
  effect: required(oneOf(...Object.keys(EffectClass))),
  version: NAME,
  input: check("a Standard Schema, such as Zod's", (schema) => hasMethods(Object(schema)["~standard"], "validate")),
  key: FUNCTION,
  concurrency: RECORD,
  execute: required(EAGER_FUNCTION),
  reconcile: FUNCTION,
  notApplied: FUNCTION,
  timeoutMs: milliseconds(1),
  settleMs: milliseconds(0),
  repeatAfterMs: milliseconds(0, Infinity),
  callerChecks: BOOLEAN,
  transactional: BOOLEAN,
  undo: RECORD,
};

const UNDO_CHECKS: Checks<UndoDefinition> = {
  execute: required(EAGER_FUNCTION),
  reconcile: FUNCTION,
  notApplied: FUNCTION,
  timeoutMs: milliseconds(1),
  settleMs: milliseconds(0),
};

const CONCURRENCY_CHECKS: Checks<NonNullable<Tool["concurrency"]>> = {
  resource: required(FUNCTION),
  mode: required(oneOf("shared", "exclusive")),
  limit: check(
    `from 1 to ${MAX_SHARED_HOLDERS}`,
    (limit) => COUNT.accepts(limit) && Number(limit) <= MAX_SHARED_HOLDERS,
  ),
};

/**
 * Checks a tool's definition, and throws `invalid-config` for a mistake in it. Nothing is registered.
 *
 * @example
 * const refund = defineTool({
 *   name: "refund",
 *   effect: "NON_IDEMPOTENT_WRITE",
 *   execute: (args: Refund, { idempotencyKey }) => payments.refund(args, { idempotencyKey }),
 * });
 */
export function defineTool<Args, Result, Input = Args>(
  definition: ToolDefinition<Args, Result, Input, NoInfer<UndoArgs<Args, Jsonified<Awaited<Result>>>>>,
): Tool<Args, Result, Input> {
  const owner = typeof definition?.name === "string" ? `the tool ${JSON.stringify(definition.name)}` : "defineTool";
  checkOptions(owner, definition, TOOL_CHECKS, "invalid-config");
  // The copy below would lose an inherited `key`, and its protection with it.
  const inherited = Object.keys(TOOL_CHECKS).find((name) => name in definition && !Object.hasOwn(definition, name));
  if (inherited) {
    throw new OncewardError(
      "invalid-config",
      `The \`${inherited}\` of ${owner} is inherited. Define the tool as a plain object.`,
    );
  }
  const { effect, concurrency, version = "1", timeoutMs = 600_000, repeatAfterMs = Infinity } = definition;
  if (concurrency) checkOptions(`the concurrency of ${owner}`, concurrency, CONCURRENCY_CHECKS, "invalid-config");
  if (concurrency?.mode === "exclusive" && (concurrency.limit ?? 1) !== 1) {
    throw new OncewardError("invalid-config", `Drop the \`limit\` of ${owner}, or make its mode "shared".`);
  }
  if (definition.key && !isWrite(effect)) {
    throw new OncewardError(
      "invalid-config",
      `A read has no business key. Drop the \`key\` of ${owner}, or make it a write.`,
    );
  }
  if (definition.undo) checkOptions(`the undo of ${owner}`, definition.undo, UNDO_CHECKS, "invalid-config");
  if (definition.undo && !(isWrite(effect) && NAME.accepts(undoName(definition.name)))) {
    throw new OncewardError(
      "invalid-config",
      `To have an \`undo\`, ${owner} must be a write, with a name of up to 251 bytes.`,
    );
  }
  if (definition.transactional && !(definition.reconcile && isWrite(effect))) {
    throw new OncewardError(
      "invalid-config",
      `To be \`transactional\`, ${owner} must be a write with a \`reconcile\`.`,
    );
  }
  return Object.freeze(
    Object.defineProperty({ ...definition, version, timeoutMs, repeatAfterMs }, DEFINED, { value: true }),
  );
}

/** The mark is not enumerable, so a changed copy of a tool is checked again. */
export function checkedTool(tool: ToolDefinition): Tool {
  return DEFINED in Object(tool) ? (tool as Tool) : defineTool(tool);
}

/** The write that a tool's `undo` is. */
export function undoToolOf({ name, version, undo }: Tool): Tool | undefined {
  return (
    undo &&
    defineTool({ ...(undo as Pick<Tool, "execute">), name: undoName(name), version, effect: "NON_IDEMPOTENT_WRITE" })
  );
}
