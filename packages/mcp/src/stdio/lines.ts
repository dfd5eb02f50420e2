import type { Readable, Writable } from "node:stream";
import { OncewardError } from "@onceward/core";

const NEWLINE = 0x0a;

/** The lines of a stream, as bytes and with their endings, so that they can be passed on unchanged. */
export async function* linesOf(stream: Readable, maxBytes: number): AsyncGenerator<Buffer> {
  let parts: Buffer[] = [];
  let bytes = 0;
  for await (let chunk of stream as AsyncIterable<Buffer>) {
    while (chunk.length > 0) {
      const end = chunk.indexOf(NEWLINE) + 1 || chunk.length;
      parts.push(chunk.subarray(0, end));
      bytes += end;
      if (bytes > maxBytes) {
        throw new OncewardError("limit-exceeded", `A message is larger than ${maxBytes} bytes. Send less at once.`);
      }
      if (chunk[end - 1] === NEWLINE) {
        yield Buffer.concat(parts);
        parts = [];
        bytes = 0;
      }
      chunk = chunk.subarray(end);
    }
  }
  if (bytes > 0) yield Buffer.concat([...parts, Buffer.of(NEWLINE)]);
}

/** Settles when the operating system has taken the bytes, or has refused them. */
export function write(stream: Writable, line: Buffer | string): Promise<void> {
  return new Promise((resolve, reject) => stream.write(line, (error) => (error ? reject(error) : resolve())));
}
