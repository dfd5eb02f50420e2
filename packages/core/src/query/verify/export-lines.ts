import { OncewardError } from "../../errors/onceward-error.ts";
import { BadLine } from "./verification.ts";

export type ExportSource = string | Uint8Array | Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

const LINE_FEED = 0x0a;
const MAX_LINE_MIB = 128;

/** The lines that are not blank, trimmed. Not `readline`, which has no bound and may also split at U+2028 in a string. */
export async function* linesOf(source: ExportSource): AsyncGenerator<{ number: number; text: string }> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let number = 1;
  let parts: Uint8Array[] = [];
  let length = 0;

  function hold(part: Uint8Array): void {
    parts.push(part);
    length += part.length;
    if (length > MAX_LINE_MIB * 1024 * 1024) throw new BadLine(number, `it is over the limit of ${MAX_LINE_MIB} MiB`);
  }

  function* endLine() {
    let text: string;
    try {
      text = decoder.decode(Buffer.concat(parts)).trim();
    } catch {
      throw new BadLine(number, "it is not UTF-8 text. Save the export as UTF-8");
    }
    if (text.includes("\r")) throw new BadLine(number, "it ends with CR alone. Save the export with LF or CRLF");
    if (text !== "") yield { number, text };
    number++;
    parts = [];
    length = 0;
  }

  for await (const chunk of typeof source === "string" || source instanceof Uint8Array ? [source] : source) {
    const bytes = typeof chunk === "string" ? Buffer.from(chunk) : chunk;
    if (!(bytes instanceof Uint8Array))
      throw new OncewardError("invalid-request", "An export is text or bytes. Pass it unparsed.");
    let start = 0;
    for (let end = bytes.indexOf(LINE_FEED); end >= 0; end = bytes.indexOf(LINE_FEED, start)) {
      hold(bytes.subarray(start, end));
      yield* endLine();
      start = end + 1;
    }
    hold(bytes.subarray(start));
  }
  yield* endLine();
}
