import { messageOf } from "../errors/message-of.ts";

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
  /** What the caller gets: the parsed text or, if JSON cannot hold the result, the result itself. */
  value: unknown;
  /** None for `undefined`. */
  text: string | undefined;
  /** Why it cannot be stored. */
  problem?: string;
}

export function toResultJson(result: unknown, maxBytes: number): ResultJson {
  try {
    const text: string | undefined = JSON.stringify(result);
    if (text === undefined) return { value: undefined, text };
    const value = JSON.parse(text);
    if (Buffer.byteLength(text) <= maxBytes) return { value, text };
    return { value, text: undefined, problem: `it is larger than limits.resultBytes, ${maxBytes} bytes` };
  } catch (error) {
    return { value: result, text: undefined, problem: `it is not JSON: ${messageOf(error)}` };
  }
}
