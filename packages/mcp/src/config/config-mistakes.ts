import { ed25519Authenticator, OncewardError } from "@onceward/core";
import { isWrite } from "@onceward/core/adapter";
import { z } from "zod";
import type { McpConfig, McpToolConfig } from "./config.ts";
import { DAY_MS, limitsOf, MAX_DELAY_MS, opaOf } from "./settings.ts";

export interface Mistake {
  path: (string | number)[];
  problem: string;
}

function settings<Shape extends z.ZodRawShape>(shape: Shape) {
  const advice = `is not a setting. Here you can set: ${Object.keys(shape).join(", ")}`;
  return z.strictObject(shape, { error: ({ code }) => (code === "unrecognized_keys" ? advice : "must be an object") });
}

const oneOf = <const Value extends string>(...values: [Value, ...Value[]]) =>
  z.enum(values, `must be one of "${values.join('", "')}"`);
const whole = (least: number, most = MAX_DELAY_MS, error = `must be a whole number from ${least} to ${most}`) =>
  z.int(error).min(least, error).max(most, error);
const text = z.string("must be text").min(1, "must not be empty");
const flag = z.boolean("must be true or false");
const decision = oneOf("allow", "deny", "require-approval");
const KEEP_DAYS = 'must be a whole number of days from 1 to 36500, or "forever"';

const approverList = z.array(z.union([text, settings({ group: text })])).min(1);
const APPROVERS = 'must be a list of names and { "group": name }, or a list of such lists, and none of them empty';
const publicKeys = (whose: string) =>
  z.record(z.string(), text, `must be an object, with a public key under each ${whose}'s name`);

const BUDGET = settings({
  name: text,
  amount: text.optional(),
  per: text.optional(),
  limit: whole(0, Number.MAX_SAFE_INTEGER),
  windowMs: whole(1, 36_500 * DAY_MS),
});

const TOOL = settings({
  effect: oneOf("PURE", "READ_ONLY", "IDEMPOTENT_WRITE", "NON_IDEMPOTENT_WRITE"),
  once: flag,
  key: text,
  policy: decision,
  approvers: z
    .union([approverList, z.array(approverList).min(1)], APPROVERS)
    .refine((all) => all.length > 0, APPROVERS),
  editable: z.array(text, "must be a list of arguments' names").min(1, "must name an argument"),
  budgets: z
    .array(BUDGET, "must be a list of budgets")
    .min(1, "must have a budget")
    .max(16, "must have at most 16 budgets"),
  overBudget: oneOf("deny", "require-approval"),
  onError: oneOf("pass", "not-applied", "block"),
  stoppable: flag,
  optional: flag,
}).partial();

const CONFIG = settings({
  name: text.regex(
    /^[A-Za-z\d][\w.@+-]{0,99}$/,
    "must be up to 100 letters, digits and _ . @ + -, a letter or digit first",
  ),
  tools: z.record(z.string(), TOOL, "must be an object, with settings under each tool's name"),
  trustHints: flag,
  reads: decision,
  writes: decision,
  approvers: publicKeys("approver"),
  issuers: publicKeys("issuer"),
  opa: settings({ url: text, path: text, tokenEnv: text.optional(), timeoutMs: whole(1, 4_500).optional() }),
  replayForMs: whole(1),
  lateReplyMs: whole(1),
  callsPerRun: whole(1, 10_000),
  keepDays: z.union([whole(1, 36_500, KEEP_DAYS), z.literal("forever")], KEEP_DAYS),
  leaseMs: whole(1),
  settleMs: whole(0),
}).partial() satisfies z.ZodType<McpConfig>;

/** Everything that is wrong with a configuration, as far as can be told without its server. */
export function mistakesIn(given: unknown): Mistake[] {
  const { data, error } = CONFIG.safeParse(given);
  if (data) return [...contradictions(data)];
  return error.issues.flatMap((issue) => {
    const path = issue.path as Mistake["path"];
    const paths = issue.code === "unrecognized_keys" ? issue.keys.map((key) => [...path, key]) : [path];
    return paths.map((each) => ({ path: each, problem: issue.message }));
  });
}

function* contradictions(config: McpConfig): Generator<Mistake> {
  yield* ruleMistakes(config, ["reads"], config.reads);
  yield* ruleMistakes(config, ["writes"], config.writes);
  for (const [name, tool] of Object.entries(config.tools ?? {})) yield* toolMistakes(config, name, tool);
  for (const [actor, key] of Object.entries(config.approvers ?? {})) {
    yield* refusalOf(["approvers", actor], () => ed25519Authenticator({ [actor]: key }));
  }
  for (const [issuer, key] of Object.entries(config.issuers ?? {})) {
    yield* refusalOf(["issuers", issuer], () => ed25519Authenticator({}, { issuers: { [issuer]: key } }));
  }
  yield* refusalOf(["opa"], () => opaOf(config));
  const { replayForMs, keepMs } = limitsOf(config);
  if (replayForMs > keepMs) {
    yield { path: ["keepDays"], problem: `must be at least ${Math.ceil(replayForMs / DAY_MS)}, to cover replayForMs` };
  }
}

function* ruleMistakes({ opa, approvers, issuers }: McpConfig, path: string[], rule?: string): Generator<Mistake> {
  if (rule && opa) yield { path, problem: "cannot be set beside opa, which decides every call. Remove one of them" };
  else if (rule === "require-approval" && Object.keys({ ...approvers, ...issuers }).length === 0) {
    yield { path, problem: "requires approval, but nobody can give it. Add a public key under approvers" };
  }
}

function* toolMistakes(config: McpConfig, name: string, tool: McpToolConfig): Generator<Mistake> {
  const at = (...setting: Mistake["path"]) => ["tools", name, ...setting];
  yield* ruleMistakes(config, ["tools", name, "policy"], tool.policy);
  if (tool.once && tool.key) yield { path: at("once"), problem: "cannot be set beside key. Remove one of them" };
  for (const setting of ["once", "key", "onError"] as const) {
    if (tool[setting] && tool.effect && !isWrite(tool.effect)) {
      yield { path: at(setting), problem: `is for writes, but the tool's effect is ${tool.effect}` };
    }
  }
  yield* approvalMistakes(config, ["tools", name], tool);
  yield* budgetMistakes(config, ["tools", name], tool);
}

function* approvalMistakes(config: McpConfig, at: string[], tool: McpToolConfig): Generator<Mistake> {
  for (const setting of ["approvers", "editable"] as const) {
    if (!tool[setting] || tool.policy === "require-approval" || tool.overBudget === "require-approval") continue;
    yield { path: [...at, setting], problem: 'needs "policy": "require-approval" beside it, or that as overBudget' };
  }
  if (tool.key && tool.editable?.includes(tool.key)) {
    yield { path: [...at, "editable"], problem: `names ${tool.key}, which is the key. An edit cannot change that` };
  }
  if (tool.once && tool.editable) {
    yield { path: [...at, "editable"], problem: "cannot be set beside once, for which every argument counts. Use key" };
  }
  // An issuer can vouch for anyone.
  if (Object.keys(config.issuers ?? {}).length > 0) return;
  for (const [index, item] of (tool.approvers ?? []).entries()) {
    for (const [inner, approver] of [item].flat().entries()) {
      const path = [...at, "approvers", index, ...(Array.isArray(item) ? [inner] : [])];
      if (typeof approver !== "string") {
        yield { path, problem: "is a group, which only an issuer can vouch for. Add a public key under issuers" };
      } else if (!Object.hasOwn(config.approvers ?? {}, approver)) {
        yield { path, problem: "has no public key. Add one under approvers" };
      }
    }
  }
}

function* budgetMistakes(config: McpConfig, at: string[], { budgets, overBudget }: McpToolConfig): Generator<Mistake> {
  if (overBudget && !budgets) yield { path: [...at, "overBudget"], problem: "needs budgets beside it" };
  if (!budgets) return;
  yield* ruleMistakes(config, [...at, overBudget ? "overBudget" : "budgets"], overBudget ?? "deny");
  for (const [index, { name }] of budgets.entries()) {
    if (budgets.findIndex((budget) => budget.name === name) === index) continue;
    yield { path: [...at, "budgets", index, "name"], problem: "is that of an earlier budget. Give each its own" };
  }
}

function refusalOf(path: string[], make: () => unknown): Mistake[] {
  try {
    make();
    return [];
  } catch (error) {
    return [{ path, problem: `cannot be used: ${(error as Error).message.replace(/\.$/, "")}` }];
  }
}

/** One error for all the mistakes. `placeOf` gives what goes before each, such as a file and a line. */
export function configError(mistakes: Mistake[], placeOf: (path: Mistake["path"]) => string = () => ""): OncewardError {
  const sentences = mistakes.map(
    ({ path, problem }) => `${placeOf(path)}${z.core.toDotPath(path) || "The configuration"} ${problem}.`,
  );
  const more = sentences.length > 10 ? ` And ${sentences.length - 10} more.` : "";
  return new OncewardError("invalid-config", sentences.slice(0, 10).join(" ") + more);
}
