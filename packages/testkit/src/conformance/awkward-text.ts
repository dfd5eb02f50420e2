const MAX_NAME_BYTES = 900;

/** Pieces of text that a store might treat as syntax, cut short, fold together or sort out of range. */
export const AWKWARD_TEXT = [
  ...["a", "A", "a ", "ab", "a/b", "a:b", "a#b", "a|b", "a\0", "a\0b", "a\0c", "a\n", "a\r\n", "\t"],
  ...["%", "_", "*", "?", "[a]", "[", "{a}", "{}", "}{", "\\", "\\*", "%00", "%25", "'", '"', "$1", "..", "1", "1.0"],
  ...["\u00e9", "e\u0301", "\u007f", "\u00ff", "\ufeff", "\ufffd", "\uffff", "\u{1f4b8}", "\u{10ffff}", "\u{10ffff}a"],
];

/** Names of exactly the greatest length. Pairs differ only at the very end, and some swell when escaped. */
export function longestNames(scope: string): string[] {
  return ["n", "\u{1f4b8}", "%", "\0"].flatMap((filler) => {
    const body = textOfBytes(filler, MAX_NAME_BYTES - Buffer.byteLength(scope) - 1);
    return [`${scope}${body}1`, `${scope}${body}2`];
  });
}

/** The filler, repeated and padded to exactly this many UTF-8 bytes. */
export function textOfBytes(filler: string, bytes: number): string {
  const size = Buffer.byteLength(filler);
  return filler.repeat(Math.floor(bytes / size)) + ".".repeat(bytes % size);
}
