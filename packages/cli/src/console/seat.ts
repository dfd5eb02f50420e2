import { OncewardError, type Trajectory } from "@onceward/core";
import { type OperatorContext, trajectoryOf } from "@onceward-dev/operator";
import { HTTPException } from "hono/http-exception";
import type { Signer } from "../keys/signer.ts";

/** Who uses the console, and on what. */
export interface Seat {
  context: OperatorContext;
  actor: string;
  signer: Signer | undefined;
}

/** A request's query or body. Ids never go in a path, where a browser would rewrite "..". */
export type Fields = Record<string, unknown>;

export function textIn(fields: Fields, name: string): string {
  const value = fields[name];
  if (typeof value === "string") return value;
  throw new OncewardError("invalid-request", `The request must give \`${name}\` as text.`);
}

export function optionalTextIn(fields: Fields, name: string): string | undefined {
  return fields[name] === undefined ? undefined : textIn(fields, name).trim() || undefined;
}

export function runIn(fields: Fields, { context }: Seat): Trajectory {
  const tenant = textIn(fields, "tenant");
  if (context.tenant !== undefined && tenant !== context.tenant) {
    throw new HTTPException(403, { message: "This console was started for another tenant." });
  }
  return trajectoryOf(context, { tenant, runId: textIn(fields, "runId") });
}
