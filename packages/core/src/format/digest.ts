import canonicalize from "canonicalize";
import type { EffectClass } from "./effect-class.ts";
import type { PayloadContent } from "./payload.ts";
import { sha256 } from "./sha256.ts";
import { type Json, reviveDates } from "./strict-json.ts";

/** The RFC 8785 form of a value. */
export function canonicalJson(value: Json): string {
  return canonicalize(value) as string;
}

/** The SHA-256 of the RFC 8785 form of `{ tool, args }`, built around the arguments' form so as to make that once. */
export function sealOf(tool: string, canonicalArgs: string): string {
  return sha256(`{"args":${canonicalArgs},"tool":${JSON.stringify(tool)}}`);
}

/** The hex SHA-256 that names exactly what would run, for whom. It is salted, so it reveals no argument. */
export type ActionDigest = string & { readonly __brand: "ActionDigest" };

/** All that an action digest covers. */
interface Action {
  tool: string;
  toolVersion: string;
  effect: EffectClass;
  tenant: string;
  principal?: string;
  seal: string;
  /** The RFC 8785 form of the arguments that the tool gets. */
  canonicalArgs: string;
  argumentOrder: readonly string[];
  salt: string;
}

export function actionDigest(action: Action): ActionDigest {
  const { tool, toolVersion, effect, tenant, principal = null, seal, argumentOrder, salt } = action;
  const header = ["onceward.action/1", tool, toolVersion, effect, tenant, principal, seal, argumentOrder, salt];
  return sha256(`${JSON.stringify(header)}\n${action.canonicalArgs}`) as ActionDigest;
}

export function argumentOrder({ args, order }: Pick<Input, "args" | "order">): string[] {
  return order ?? (typeof args === "object" && args !== null && !Array.isArray(args) ? Object.keys(args) : []);
}

/** The digest that a call has with this stored input. */
export function digestOfInput(
  {
    tool,
    version,
    effect,
    principal,
    seal,
  }: Pick<Action, "tool" | "effect" | "principal" | "seal"> & { version: string },
  tenant: string,
  line: string,
): ActionDigest {
  const input = parseInput(line);
  const covered = { canonicalArgs: canonicalJson(input.args), argumentOrder: argumentOrder(input), salt: input.salt };
  return actionDigest({ tool, toolVersion: version, effect, tenant, principal, seal, ...covered });
}

/** The payload of a seal. It is passed around as text, so that everyone who reads it gets a copy of their own. */
export type Input = PayloadContent & { args: Json };

export const parseInput = (line: string): Input => JSON.parse(line);
export const argsOf = ({ args, dates }: Input): unknown => reviveDates(args, dates);

/** Stands for a budget in stream names, nodes and signatures, since its name may hold a customer's. */
export function budgetHash(tenant: string, name: string): string {
  return sha256(JSON.stringify(["onceward.budget/1", tenant, name]));
}

/** The order of edited arguments: the names that were there keep their places. */
export function orderAfterEdit(before: readonly string[], args: Json): string[] {
  return [...new Set([...before, ...argumentOrder({ args })])];
}
