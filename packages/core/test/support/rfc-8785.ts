const SHORT_ESCAPES = { 8: "\\b", 9: "\\t", 10: "\\n", 12: "\\f", 13: "\\r", 34: '\\"', 92: "\\\\" };

function quote(text) {
  const characters = Array.from(text, (character) => {
    const code = character.codePointAt(0);
    return SHORT_ESCAPES[code] ?? (code < 0x20 ? `\\u${code.toString(16).padStart(4, "0")}` : character);
  });
  return `"${characters.join("")}"`;
}

const codeUnits = (text) => Buffer.from(text, "utf16le").swap16();

/** The canonical form, from the RFC's text. It shares nothing with core: no JSON.stringify, and no string order. */
export function canonicalForm(value) {
  if (typeof value === "string") return quote(value);
  if (value === null || typeof value !== "object") return String(value);
  if (Array.isArray(value)) return `[${value.map(canonicalForm).join(",")}]`;
  const members = Object.entries(value).sort(([first], [second]) => codeUnits(first).compare(codeUnits(second)));
  return `{${members.map(([name, member]) => `${quote(name)}:${canonicalForm(member)}`).join(",")}}`;
}
