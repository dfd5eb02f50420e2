import { OncewardError } from "@onceward/core";

/** A request's query or body. Ids never go in a path, where a browser would rewrite "..". */
export type Fields = Record<string, unknown>;

const refusal = (name: string, what: string) =>
  new OncewardError("invalid-request", `The request must give \`${name}\` as ${what}.`);

export function textIn(fields: Fields, name: string): string {
  const value = fields[name];
  if (typeof value === "string") return value;
  throw refusal(name, "text");
}

export function optionalTextIn(fields: Fields, name: string): string | undefined {
  return fields[name] === undefined ? undefined : textIn(fields, name).trim() || undefined;
}

export function optionalNumberIn(fields: Fields, name: string): number | undefined {
  const value = fields[name];
  if (value === undefined || value === "") return undefined;
  if (/^\d{1,15}$/.test(String(value))) return Number(value);
  throw refusal(name, "a whole number");
}
