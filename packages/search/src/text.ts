import type { CallDetails, Json } from "@onceward/core";

const NOT_ASCII = /\P{ASCII}/u;

/** Going through upper case makes "ß" equal "ss". A sigma's form depends on its neighbours, which a part lacks. */
export function foldCase(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  return text.toUpperCase().toLowerCase().normalize("NFKC").toLowerCase().replaceAll("ς", "σ");
}

/** A call's arguments and result, as the bytes in which a search looks. */
export function textOf({ args, result }: Pick<CallDetails, "args" | "result">): Buffer {
  return Buffer.from(foldCase(result === undefined ? unescaped(args) : `${unescaped(args)}\0${unescaped(result)}`));
}

const ESCAPE = /\\(?:u[\da-f]{4}|.)/g;

/** JSON with the escapes undone, so that both `"order":"A-17"` and `C:\files` are found as they are typed. */
function unescaped(value: Json): string {
  return JSON.stringify(value).replace(ESCAPE, (sequence) => JSON.parse(`"${sequence}"`));
}
