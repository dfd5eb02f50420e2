/** Controls, format and direction marks, unassigned code points, blank fillers, and every space but the plain one. */
export const HIDDEN_CHARACTER = /(?! )[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu;

/** The character as JSON escapes it, so that JSON text still parses to the same value. */
export function escapeCharacter(character: string): string {
  const units = character.split("").map((unit) => unit.charCodeAt(0).toString(16).padStart(4, "0"));
  return units.map((unit) => `\\u${unit}`).join("");
}

/** One line on which nothing hides, moves the cursor or changes direction. For any text that came from a journal. */
export function visible(text: string): string {
  return text.replace(HIDDEN_CHARACTER, escapeCharacter);
}

/** Indented JSON, whole, with hidden characters escaped. */
export function visibleJson(value: unknown): string {
  return JSON.stringify(value, null, 2).split("\n").map(visible).join("\n");
}
