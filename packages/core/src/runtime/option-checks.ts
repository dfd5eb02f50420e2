import { OncewardError } from "../errors/onceward-error.ts";
import { MAX_DELAY_MS } from "../time/environment.ts";
import type { Limits } from "./engine.ts";

/** A test of one option's value, and the words for what passes it. */
export interface Check {
  accepts(value: unknown): boolean;
  expected: string;
  required?: boolean;
}

export type Checks<Options> = Record<keyof Options, Check>;

export const check = (expected: string, accepts: Check["accepts"]): Check => ({ expected, accepts });
export const required = (optional: Check): Check => ({ ...optional, required: true });

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

export const ANYTHING = check("anything", () => true);
export const BOOLEAN = check("true or false", (value) => typeof value === "boolean");
export const FUNCTION = check("a function", (value) => typeof value === "function");
export const TEXT = check("text", (value) => typeof value === "string");
export const RECORD = check("an object", (value) => isObject(value) && !Array.isArray(value));
export const COUNT = check("a positive integer", (value) => Number.isSafeInteger(value) && Number(value) > 0);
export const IDS = check("a list of ids", (value) => Array.isArray(value) && value.every(TEXT.accepts));
export const SIGNAL = check("an AbortSignal", (value) => hasMethods(value, "addEventListener", "removeEventListener"));
export const AUTHENTICATOR = check("an authenticator, such as ed25519Authenticator(keys)", (port) =>
  hasMethods(port, "verify"),
);

export function milliseconds(least: number, most = MAX_DELAY_MS): Check {
  const range = most === Infinity ? `of ${least} or more` : `from ${least} to ${most}`;
  return check(`a number of milliseconds ${range}`, (ms) => typeof ms === "number" && ms >= least && ms <= most);
}

export function oneOf(...values: string[]): Check {
  return check(`one of "${values.join('", "')}"`, (value) => values.includes(value as string));
}

export function hasMethods(value: unknown, ...names: string[]): boolean {
  return isObject(value) && names.every((name) => typeof value[name] === "function");
}

/** An unknown option is refused too: a misspelt `key` or `toolCallId` would silently drop a protection. */
export function checkOptions(
  owner: string,
  options: unknown,
  checks: Record<string, Check>,
  code: "invalid-config" | "invalid-request",
): void {
  if (!isObject(options)) throw new OncewardError(code, `Pass ${owner} an object of options.`);
  for (const name of Object.keys(options)) {
    if (Object.hasOwn(checks, name)) continue;
    throw new OncewardError(code, `${owner} has no option \`${name}\`. Use one of ${Object.keys(checks).join(", ")}.`);
  }
  for (const name in checks) {
    const { accepts, expected, required } = checks[name] as Check;
    if (options[name] === undefined ? !required : accepts(options[name])) continue;
    throw new OncewardError(code, `The \`${name}\` of ${owner} must be ${expected}.`);
  }
}

export function checkId(name: string, id: unknown, { idBytes }: Limits): asserts id is string {
  if (typeof id !== "string" || id === "" || !id.isWellFormed()) {
    throw new OncewardError("invalid-request", `The ${name} must be well-formed text that is not empty.`);
  }
  if (Buffer.byteLength(id) <= idBytes) return;
  throw new OncewardError(
    "limit-exceeded",
    `The ${name} is over ${idBytes} bytes. Shorten it, or raise limits.idBytes.`,
  );
}
