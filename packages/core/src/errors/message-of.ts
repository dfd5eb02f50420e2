/** The text of anything that was thrown. Never throws, whatever getters the value has. */
export function messageOf(thrown: unknown): string {
  try {
    if (typeof thrown !== "object" || thrown === null) return String(thrown);
    return "message" in thrown ? String(thrown.message) : String(JSON.stringify(thrown));
  } catch {
    return "an error that cannot be printed";
  }
}
