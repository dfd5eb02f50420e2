// The SDK pauses for approval at arguments that are not a JSON object, if the tool decides on approval call by call.
// Every guarded tool does, so such text travels through the runner inside an object, and leaves it as it came.
const FIELD = "onceward:malformed";

export function isJsonObject(text: string): boolean {
  try {
    JSON.parse(text);
    return text.trimStart().startsWith("{");
  } catch {
    return false;
  }
}

export const boxed = (text: string) => JSON.stringify({ [FIELD]: text });

export function unboxed(text: string): string {
  if (!text.startsWith(`{"${FIELD}":`) || !isJsonObject(text)) return text;
  const inside: unknown = JSON.parse(text)[FIELD];
  return typeof inside === "string" && !isJsonObject(inside) ? inside : text;
}
