import { withoutTags } from "../wire/exact-json.ts";
import { MAX_MESSAGE_BYTES } from "../wire/message.ts";

/** `fetch`, with the host's exact numbers going out and a limit on each message that comes back. */
export async function boundedFetch(url: string | URL, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, typeof init?.body === "string" ? { ...init, body: withoutTags(init.body) } : init);
  if (!response.body) return response;
  // A stream of events may go on for ever, and has a message on each line.
  const isEvents = response.headers.get("content-type")?.startsWith("text/event-stream");
  let bytes = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      bytes = isEvents && chunk.includes(0x0a) ? 0 : bytes + chunk.length;
      if (bytes > MAX_MESSAGE_BYTES) throw new RangeError(`A message is larger than ${MAX_MESSAGE_BYTES} bytes.`);
      stream.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(limit), response);
}
