import type { Readable, Writable } from "node:stream";
import type { Session } from "../session/session.ts";
import { parseExact, stringifyExact } from "../wire/exact-json.ts";
import { errorResponse, fieldsOf, MAX_MESSAGE_BYTES, RpcError } from "../wire/message.ts";
import { linesOf, write } from "./lines.ts";

const NO_BATCHES = "Onceward does not take tools/call in a batch. Send each request on a line of its own.";

export const send = (stream: Writable, message: unknown): Promise<void> =>
  write(stream, `${stringifyExact(message)}\n`);

/** Takes a message to the server. `line` is how it came, unless it is the guard's own. */
export type ToServer = (message: unknown, line?: Buffer) => Promise<void>;

/** Passes the host's lines on until they end. A closed pipe is ignored here, as the end of its process is noticed. */
export async function relayHost(session: Session, from: Readable, to: ToServer, back: Writable): Promise<void> {
  for await (const line of linesOf(from, MAX_MESSAGE_BYTES)) {
    const text = line.toString();
    if (text.trim() === "") continue;
    const parsed = parse(text);
    let passing: Promise<void>;
    // A more lenient server might find a tool call in either of these, which would then run unguarded.
    if (parsed === undefined) {
      passing = send(back, errorResponse(null, RpcError.parse, "This line is not JSON."));
    } else if (Array.isArray(parsed) && parsed.some((item) => fieldsOf(item).method === "tools/call")) {
      const ids = parsed.map(fieldsOf).flatMap(({ id, method }) => (method && id !== undefined ? [id] : []));
      const refusals = (ids.length > 0 ? ids : [null]).map((id) =>
        errorResponse(id, RpcError.invalidRequest, NO_BATCHES),
      );
      passing = send(back, refusals);
    } else {
      passing = session.fromHost({ message: fieldsOf(parsed), forward: () => to(parsed, line), sendAlong: to });
    }
    await passing.catch(() => {});
  }
}

/** Passes the server's lines on until they end, those that are not JSON too. */
export async function relayServer(session: Session, from: Readable, to: Writable): Promise<void> {
  for await (const line of linesOf(from, MAX_MESSAGE_BYTES)) {
    const message = fieldsOf(parse(line.toString()));
    await session.fromServer({ message, forward: () => write(to, line) }).catch(() => {});
  }
}

function parse(text: string): unknown {
  try {
    return parseExact(text);
  } catch {
    return undefined;
  }
}
