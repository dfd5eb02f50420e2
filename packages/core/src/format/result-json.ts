import { messageOf } from "../errors/message-of.ts";
import { formatPath, type JsonPath, setMember } from "./strict-json.ts";

// biome-ignore lint/complexity/noBannedTypes: JSON drops every function, whatever its signature.
type Dropped = undefined | symbol | Function;

/** The type of a value after `JSON.stringify` and `JSON.parse`: dates are text, and methods are gone. */
export type Jsonified<T> = unknown extends T
  ? T
  : T extends { toJSON(): infer Replacement }
    ? Jsonified<Replacement>
    : T extends string | number | boolean | null | bigint
      ? T
      : // biome-ignore lint/suspicious/noConfusingVoidType: a tool that returns nothing has this type.
        T extends Dropped | void
        ? undefined
        : T extends readonly unknown[]
          ? { -readonly [Index in keyof T]: JsonifiedItem<T[Index]> }
          : T extends ReadonlyMap<unknown, unknown> | ReadonlySet<unknown>
            ? Record<string, never>
            : { [Key in keyof T as KeptKey<Key, T[Key]>]: Jsonified<T[Key]> };

type JsonifiedItem<T> = unknown extends T ? T : T extends Dropped ? null : Jsonified<T>;
type KeptKey<Key, Value> = Key extends symbol
  ? never
  : unknown extends Value
    ? Key
    : [Value] extends [Dropped]
      ? never
      : Key;

/** A result after its one pass through JSON. */
export interface ResultJson {
  /** What the caller gets: its JSON form or, if it cannot be stored, the result itself. */
  value: unknown;
  /** None for `undefined`. */
  text: string | undefined;
  /** The places that JSON has emptied. */
  gaps?: string[] | undefined;
  /** Why it cannot be stored. */
  problem?: string;
}

const MAX_GAPS = 100;

/** Copies a result as JSON would, and stops as soon as it must be too large. */
export function toResultJson(result: unknown, maxBytes: number): ResultJson {
  const path: JsonPath = [];
  const ancestors: object[] = [];
  let gaps: string[] | undefined;
  let bytesAtLeast = 0;

  function count(bytes: number): void {
    if (bytes > maxBytes) throw new Error(`it is larger than limits.resultBytes, ${maxBytes} bytes`);
  }

  function copyAt(step: string | number, value: unknown): unknown {
    path.push(step);
    const copied = copy(value);
    path.pop();
    return copied;
  }

  function copyObject(object: Record<string, unknown>): unknown {
    const keys = Object.keys(object);
    if (isEmptiedByJson(object, keys)) {
      if (path.length === 0) throw new Error(`it is a ${object.constructor?.name}, which JSON would empty`);
      gaps ??= [];
      if (gaps.length < MAX_GAPS) gaps.push(formatPath("result", path));
    }
    const copied = {};
    for (const key of keys) {
      const member = copyAt(key, object[key]);
      if (member === undefined) continue;
      bytesAtLeast += key.length;
      setMember(copied, key, member);
    }
    return copied;
  }

  /** What JSON writes in an object's place. */
  function replace(given: object | bigint): unknown {
    // Each byte becomes a number, or a member, before anything else could be counted.
    if (ArrayBuffer.isView(given) && "length" in given)
      count(bytesAtLeast + Number(given.length) * (Buffer.isBuffer(given) ? 2 : 6));
    const { toJSON } = Object(given);
    const replaced = typeof toJSON === "function" ? toJSON.call(given, String(path.at(-1) ?? "")) : given;
    const isBoxed =
      replaced instanceof Number ||
      replaced instanceof String ||
      replaced instanceof Boolean ||
      replaced instanceof BigInt;
    return isBoxed ? replaced.valueOf() : replaced;
  }

  function copy(given: unknown): unknown {
    const value = (typeof given === "object" && given !== null) || typeof given === "bigint" ? replace(given) : given;
    if (value === undefined || typeof value === "function" || typeof value === "symbol") return undefined;
    bytesAtLeast += typeof value === "string" ? value.length : 1;
    count(bytesAtLeast);
    if (typeof value === "bigint") throw new Error("it is not JSON: it holds a BigInt");
    if (typeof value === "number") return Number.isFinite(value) ? value + 0 : null;
    if (typeof value !== "object" || value === null) return value;
    if (ancestors.includes(value)) throw new Error("it is not JSON: it contains itself");
    ancestors.push(value);
    const copied = Array.isArray(value)
      ? Array.from(value, (item, index) => copyAt(index, item) ?? null)
      : copyObject(value as Record<string, unknown>);
    ancestors.pop();
    return copied;
  }

  try {
    const value = copy(result);
    const text: string | undefined = JSON.stringify(value);
    count(Buffer.byteLength(text ?? ""));
    return { value, text, gaps };
  } catch (error) {
    return { value: result, text: undefined, problem: messageOf(error) };
  }
}

/** A collection, a stream, or an instance that keeps all its data out of sight, as a `Response` does. */
function isEmptiedByJson(object: object, keys: string[]): boolean {
  const prototype = Object.getPrototypeOf(object);
  if (prototype === null || Object.getPrototypeOf(prototype) === null) return false;
  return keys.length === 0 || object instanceof Map || object instanceof Set || Symbol.asyncIterator in object;
}
