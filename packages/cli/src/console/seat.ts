import { OncewardError, type Trajectory } from "@onceward/core";
import { HTTPException } from "hono/http-exception";
import type { Signer } from "../keys/signer.ts";
import { type Desk, trajectoryOf } from "../operator/desk.ts";

/** Who uses the console, and on what. */
export interface Seat {
  desk: Desk;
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

export function runIn(fields: Fields, { desk }: Seat): Trajectory {
  const tenant = textIn(fields, "tenant");
  if (desk.tenant !== undefined && tenant !== desk.tenant) {
    throw new HTTPException(403, { message: "This console was started for another tenant." });
  }
  return trajectoryOf(desk, { tenant, runId: textIn(fields, "runId") });
}
