import { isDeepStrictEqual } from "node:util";

export type Report = (preliminary: unknown) => void;

export const isStreamed = (returned: unknown): returned is AsyncIterable<unknown> =>
  Symbol.asyncIterator in Object(returned);

/** A streaming tool's work happens as it is iterated, and its result is the last thing that it yields. */
export async function finalOutput(returned: unknown, report?: Report): Promise<unknown> {
  if (!isStreamed(returned)) return returned;
  let last: unknown;
  for await (last of returned) report?.(last);
  return last;
}

/** Starts the work at once. `outputs` gives what it reports, and then its result. */
export function withProgress(work: (report: Report) => Promise<unknown>) {
  const { readable, writable } = new TransformStream();
  const writer = writable.getWriter();
  // A write is refused once the reader has left, and the tool must still run to its end.
  const result = work((output) => void writer.write(output).catch(() => {}));
  result.finally(() => writer.close()).catch(() => {});

  async function* outputs(): AsyncIterable<unknown> {
    let last: unknown;
    for await (last of readable) yield last;
    if (!isDeepStrictEqual(await result, last)) yield await result;
  }
  return { result, outputs };
}
