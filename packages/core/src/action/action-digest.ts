import type { EffectClass } from "./effect-class.ts";
import { sha256 } from "./sha256.ts";

/** The hex SHA-256 that names exactly what would run, for whom. It is salted, so it reveals no argument. */
export type ActionDigest = string & { readonly __brand: "ActionDigest" };

/** All that an action digest covers. */
export interface Action {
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
