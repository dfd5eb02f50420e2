import { createHash } from "node:crypto";
import { createScanner } from "jsonc-parser";
import { fieldsOf, isFields } from "./message.ts";

const TAG = "$onceward.number";
const TAGGED = /\{"\$onceward\.number":"(-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?)"\}/g;
const MAY_BE_INEXACT = /[:,[]\s*-?(?:[\d.]{16}|[\d.]+[eE])/;
const SURELY_EXACT_DIGITS = 15;

/** Like `JSON.parse`, but a number that a double would change becomes `{ "$onceward.number": "<its digits>" }`. */
export function parseExact(text: string): unknown {
  const value: unknown = JSON.parse(text);
  if (!MAY_BE_INEXACT.test(text)) return value;
  const scanner = createScanner(text, true);
  let tagged = "";
  let copiedTo = 0;
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const start = scanner.getTokenOffset();
    const token = /[-\d]/.test(text.charAt(start)) ? text.slice(start, scanner.getPosition()) : undefined;
    if (token === undefined || isExact(token)) continue;
    tagged += text.slice(copiedTo, start) + JSON.stringify({ [TAG]: token });
    copiedTo = scanner.getPosition();
  }
  return copiedTo === 0 ? value : JSON.parse(tagged + text.slice(copiedTo));
}

function isExact(token: string): boolean {
  const number = Number(token);
  const digits = token.replace(/[eE].*|[-.]/g, "").replace(/^0+/, "");
  if (Math.abs(number) >= 2 ** 53 || (number === 0 && digits !== "")) return false;
  return digits.length <= SURELY_EXACT_DIGITS || String(number) === token;
}

/** The reverse of {@link parseExact}. */
export function stringifyExact(value: unknown): string {
  return withoutTags(JSON.stringify(value));
}

/** Puts the digits of tagged numbers back into what `JSON.stringify` has made. */
export const withoutTags = (json: string): string => json.replace(TAGGED, "$1");

/** The digits of a tagged number, or else the value itself. */
export const untagged = (value: unknown): unknown => fieldsOf(value)[TAG] ?? value;

/** The value of a top-level argument, if it can name something: a number, or text that is not empty. */
export function keyPartOf(args: unknown, name: string): string | number | undefined {
  const value = untagged(fieldsOf(args)[name]);
  return typeof value === "number" || (typeof value === "string" && value !== "") ? value : undefined;
}

/** Arguments in a form that core seals. The server still gets them as the host sent them. */
export function recordable(args: unknown): unknown {
  const text = JSON.stringify(args, (_key, value: unknown) => {
    if (typeof value === "string") return value.toWellFormed();
    if (typeof value === "number" && Math.abs(value) >= 2 ** 53) return { [TAG]: String(value) };
    if (!isFields(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, member]) => [key.toWellFormed(), member]));
  });
  return JSON.parse(text);
}

/** The same for two values that differ only in the order of their keys. */
export function fingerprint(value: unknown): string {
  const text = JSON.stringify(value, (_key, member: unknown) =>
    isFields(member) ? Object.fromEntries(Object.entries(member).sort(([a], [b]) => (a < b ? -1 : 1))) : member,
  );
  return createHash("sha256").update(text).digest("hex").slice(0, 32);
}
