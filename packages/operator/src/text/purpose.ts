import { clip } from "./clip.ts";

const PURPOSE_LENGTH = 90;

/** What a call was for, at a glance: `{"order":"A-17","cents":500}` reads `order: A-17, cents: 500`. It may be cut. */
export function purposeOf(argumentsJson: string): string {
  const plain = clip(argumentsJson, 2 * PURPOSE_LENGTH)
    .replace(/^\{|\}$/g, "")
    // Text that holds punctuation keeps its quotes, so that it cannot pass for further arguments.
    .replace(/"((?:[^"\\]|\\.)*)("|$)|[:,]/g, (token, text?: string) => {
      if (text === undefined) return `${token} `;
      return /^[^:,\\{}[\]]+$/.test(text) ? text : token;
    });
  return clip(plain, PURPOSE_LENGTH);
}
