import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { OncewardError } from "@onceward/core";

const REASONS: Record<string, string> = {
  ENOENT: "there is no such file. Check the path",
  EISDIR: "it is a folder. Name a file",
  EACCES: "permission is denied",
  ERR_ENCODING_INVALID_ENCODED_DATA: "it is not UTF-8 text. Save it as UTF-8",
};

export function unreadableFile(what: string, path: string, cause: unknown): OncewardError {
  const { code = "", message } = cause as NodeJS.ErrnoException;
  return new OncewardError("invalid-config", `Cannot read ${what} ${path}: ${REASONS[code] ?? message}.`, { cause });
}

/** A UTF-8 file or pipe, with line feeds and no byte-order mark. `what` names it in a refusal, as in "the key file". */
export async function readText(what: string, path: string, maxBytes = 64 * 1024): Promise<string> {
  try {
    const bytes = await buffer(createReadStream(path, { end: maxBytes }));
    if (bytes.length > maxBytes) throw new Error(`it is larger than the limit of ${maxBytes} bytes`);
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch (cause) {
    throw unreadableFile(what, path, cause);
  }
}
