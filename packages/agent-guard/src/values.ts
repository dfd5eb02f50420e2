import { types } from "node:util";
import { OncewardError } from "@onceward/core";

/** Lists `[type, ...path]` for each value that JSON would flatten. The value itself stays in place, in a readable form. */
const TYPES = "onceward:types";
/** Holds a value that is not an object, and so has no room for that list. */
const VALUE = "onceward:value";

type Path = (string | number)[];
type Typed = [type: string, ...path: Path];

interface Codec {
  matches(value: unknown): boolean;
  toJson(value: never): unknown;
  fromJson(json: never): unknown;
}

const base64 = ({ buffer, byteOffset, byteLength }: ArrayBufferView) =>
  Buffer.from(buffer, byteOffset, byteLength).toString("base64");
const arrayBuffer = (text: string) => new Uint8Array(Buffer.from(text, "base64")).buffer;

const TYPED_ARRAYS = [
  ...[Uint8Array, Uint8ClampedArray, Uint16Array, Uint32Array, BigUint64Array],
  ...[Int8Array, Int16Array, Int32Array, BigInt64Array, Float32Array, Float64Array],
] as (new (
  buffer: ArrayBuffer,
) => ArrayBufferView)[];

const ARGUMENT_CODECS = new Map<string, Codec>([
  ["bigint", { matches: (value) => typeof value === "bigint", toJson: String, fromJson: BigInt }],
  ["Buffer", { matches: Buffer.isBuffer, toJson: base64, fromJson: (text: string) => Buffer.from(text, "base64") }],
  ...TYPED_ARRAYS.map((Type): [string, Codec] => [
    Type.name,
    { matches: (value) => value instanceof Type, toJson: base64, fromJson: (text) => new Type(arrayBuffer(text)) },
  ]),
  [
    "ArrayBuffer",
    { matches: types.isArrayBuffer, toJson: (bytes) => base64(new Uint8Array(bytes)), fromJson: arrayBuffer },
  ],
  ["URL", { matches: (value) => value instanceof URL, toJson: String, fromJson: (href) => new URL(href) }],
  ["Map", { matches: types.isMap, toJson: (map) => Array.from(map), fromJson: (entries) => new Map(entries) }],
  ["Set", { matches: types.isSet, toJson: (set) => Array.from(set), fromJson: (items) => new Set(items) }],
]);

// In arguments, core keeps dates by itself, and refuses a number that policy could not compare.
const CODECS = new Map<string, Codec>([
  ...ARGUMENT_CODECS,
  [
    "Date",
    { matches: types.isDate, toJson: (date: Date) => date.toJSON(), fromJson: (at) => new Date(at ?? Number.NaN) },
  ],
  [
    "number",
    { matches: (value) => typeof value === "number" && !Number.isFinite(value), toJson: String, fromJson: Number },
  ],
]);

const isPlain = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && [Object.prototype, null].includes(Object.getPrototypeOf(value));
export const hasReservedKey = (value: unknown) => TYPES in Object(value) || VALUE in Object(value);

/** What to store so that `decodeValue` gives the value back. Plain data is stored as it is. Never throws. */
export function encodeValue(value: unknown): unknown {
  try {
    const { json, typed } = flatten(value, CODECS, (object) => !("toJSON" in object));
    if (hasReservedKey(value)) return { [TYPES]: typed, [VALUE]: json };
    return typed.length === 0 ? value : withTypes(json, typed);
  } catch {
    // A cycle, or a getter that throws. Core meets it too, and keeps the success without its result.
    return value;
  }
}

/** The same for a tool's arguments, whose fields stay where policy looks for them. Core refuses other classes. */
export function encodeArguments(args: unknown): unknown {
  if (hasReservedKey(args))
    throw new OncewardError("invalid-arguments", `No argument may be named "${TYPES}" or "${VALUE}".`);
  const { json, typed } = flatten(args, ARGUMENT_CODECS, isPlain);
  return typed.length === 0 ? args : withTypes(json, typed);
}

export function decodeValue(stored: unknown): unknown {
  if (!isPlain(stored) || !Array.isArray(stored[TYPES])) return stored;
  const { [TYPES]: typed, ...fields } = structuredClone(stored);
  const root = { value: VALUE in fields ? fields[VALUE] : fields };
  for (const [type, ...path] of typed as Typed[]) {
    const codec = CODECS.get(type);
    if (!codec) {
      throw new OncewardError("format-too-new", `A stored value has the type "${type}". Upgrade this package.`);
    }
    const keys = ["value", ...path];
    const last = keys.pop() as string;
    const parent = keys.reduce<unknown>(ownField, root) as Record<string, never>;
    // An approver's edit may have left the field out.
    if (ownField(parent, last) !== undefined) parent[last] = codec.fromJson(parent[last] as never) as never;
  }
  return root.value;
}

/** A stored value as plain JSON, with bytes and big integers as text. */
export function withoutTypes(stored: unknown): unknown {
  if (!isPlain(stored) || !Array.isArray(stored[TYPES])) return stored;
  const { [TYPES]: _, ...fields } = stored;
  return VALUE in fields ? fields[VALUE] : fields;
}

function ownField(parent: unknown, key: string | number): unknown {
  return Object.hasOwn(Object(parent), key) ? (parent as Record<string, unknown>)[key] : undefined;
}

function withTypes(json: unknown, typed: Typed[]): object {
  return isPlain(json) ? { ...json, [TYPES]: typed } : { [TYPES]: typed, [VALUE]: json };
}

/** Lists a container after what it holds, which is the order in which they can be rebuilt. */
function flatten(root: unknown, codecs: Map<string, Codec>, opens: (object: object) => boolean) {
  const typed: Typed[] = [];
  const ancestors = new Set<unknown>();

  function visit(value: unknown, path: Path): unknown {
    if (typeof value === "string" || value === null || Number.isFinite(value) || ancestors.has(value)) return value;
    ancestors.add(value);
    const json = convert(value, path);
    ancestors.delete(value);
    return json;
  }

  function convert(value: unknown, path: Path): unknown {
    if (Array.isArray(value)) return value.map((item, index) => visit(item, [...path, index]));
    for (const [type, codec] of isPlain(value) ? [] : codecs) {
      if (!codec.matches(value)) continue;
      const json = visit(codec.toJson(value as never), path);
      typed.push([type, ...path]);
      return json;
    }
    if (typeof value !== "object" || !opens(value as object)) return value;
    return Object.fromEntries(
      Object.entries(value as object).map(([key, field]) => [key, visit(field, [...path, key])]),
    );
  }

  return { json: visit(root, []), typed };
}
