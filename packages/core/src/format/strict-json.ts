import { OncewardError } from "../errors/onceward-error.ts";

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };
export type JsonPath = (string | number)[];

/** A value that JSON carries without loss, given the places that held dates. */
export interface StrictJson {
  value: Json;
  text: string;
  dates: JsonPath[];
}

export interface JsonLimits {
  argumentBytes: number;
  argumentDepth: number;
}

/** Copies `input`, reading each property once. What JSON would lose or change is refused with its path. */
export function toStrictJson(input: unknown, name: string, limits: JsonLimits): StrictJson {
  const path: JsonPath = [];
  const ancestors: object[] = [];
  const dates: JsonPath[] = [];
  // A lower bound on the size, so that a huge or much-shared value is refused before it is walked whole.
  let bytesAtLeast = 0;

  function refuse(problem: string): never {
    throw new OncewardError("invalid-arguments", `${formatPath(name, path)} ${problem}.`);
  }

  function checkSize(bytes: number): void {
    if (bytes <= limits.argumentBytes) return;
    throw new OncewardError(
      "invalid-arguments",
      `${name} is larger than ${limits.argumentBytes} bytes. Pass a reference instead, or raise limits.argumentBytes.`,
    );
  }

  function copyText(text: string): string {
    bytesAtLeast += text.length;
    checkSize(bytesAtLeast);
    return text.isWellFormed() ? text : refuse("has a lone surrogate. Send well-formed text");
  }

  function copyNumber(number: number): number {
    if (!Number.isFinite(number)) refuse(`is ${number}, which JSON cannot hold. Send a finite number`);
    if (Math.abs(number) >= 2 ** 53 && Math.abs(number) <= 1e21) {
      refuse("is an integer too large to be exact, and may have been rounded. Send it as a string");
    }
    return number === 0 ? 0 : number;
  }

  function copyAt(step: string | number, value: unknown): Json {
    path.push(step);
    const copied = copy(value);
    path.pop();
    return copied;
  }

  function copyObject(object: object): Json {
    const prototype = Object.getPrototypeOf(object);
    if (prototype !== null && Object.getPrototypeOf(prototype) !== null) {
      refuse(`is a ${object.constructor?.name || "class instance"}, which JSON would change. Send plain data`);
    }
    if (Object.getOwnPropertySymbols(object).some((key) => Object.prototype.propertyIsEnumerable.call(object, key))) {
      refuse("has a symbol as a key, which JSON would lose. Use a string");
    }
    const copied: { [key: string]: Json } = {};
    for (const key of Object.keys(object)) {
      const member = (object as Record<string, unknown>)[key];
      if (member === undefined) continue;
      setMember(copied, key, copyAt(copyText(key), member));
    }
    return copied;
  }

  function copy(value: unknown): Json {
    checkSize(++bytesAtLeast);
    if (value === null || typeof value === "boolean") return value;
    if (typeof value === "string") return copyText(value);
    if (typeof value === "number") return copyNumber(value);
    if (typeof value === "bigint") refuse("is a BigInt, which JSON cannot hold. Send it as a string");
    if (value === undefined) refuse("is undefined, which JSON would change. Send null");
    if (typeof value !== "object") refuse(`is a ${typeof value}, which JSON would lose. Send plain data`);
    if (value instanceof Date) {
      if (Number.isNaN(value.getTime())) refuse("is an invalid Date. Send a valid one");
      dates.push([...path]);
      return copyText(value.toISOString());
    }
    if (ancestors.includes(value)) refuse("contains itself. Remove the cycle");
    if (ancestors.push(value) > limits.argumentDepth) {
      refuse(`is more than ${limits.argumentDepth} levels deep. Flatten it, or raise limits.argumentDepth`);
    }
    const copied = Array.isArray(value) ? Array.from(value, (item, index) => copyAt(index, item)) : copyObject(value);
    ancestors.pop();
    return copied;
  }

  const value = copy(input);
  const text = JSON.stringify(value);
  checkSize(Buffer.byteLength(text));
  return { value, text, dates };
}

/** Assigning to `__proto__` would change the prototype instead. */
export function setMember(object: Record<string, unknown>, key: string, value: unknown): void {
  if (key !== "__proto__") object[key] = value;
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}

/** Turns the ISO text at each path back into a date, in place. */
export function reviveDates(value: Json, dates: readonly JsonPath[] = []): unknown {
  const root = { value };
  for (const path of dates) {
    let parent: Record<string | number, unknown> = root;
    let key: string | number = "value";
    for (const step of path) {
      parent = parent[key] as typeof parent;
      key = step;
      if (!Object.hasOwn(parent, key)) throw new OncewardError("journal-corrupt", "A stored date has no place.");
    }
    const date = new Date(parent[key] as string);
    // The paths are outside the digest, so they must not be able to change what an approved value says.
    if (Number.isNaN(date.getTime()) || date.toISOString() !== parent[key]) {
      throw new OncewardError("journal-corrupt", "A stored date is not one. Find out who changed the journal.");
    }
    parent[key] = date;
  }
  return root.value;
}

export function formatPath(name: string, path: readonly PropertyKey[]): string {
  const steps = path.map((step) => {
    if (typeof step !== "string") return `[${String(step)}]`;
    return /^[A-Za-z_$][\w$]{0,63}$/.test(step) ? `.${step}` : `[${JSON.stringify(step.slice(0, 64))}]`;
  });
  return name + steps.join("");
}
