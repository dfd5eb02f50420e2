import { NotAppliedError } from "@onceward/core";
import { fieldsOf } from "../wire/message.ts";

/** The statuses that turn a request away before it is acted on. After any other, the tool may have run. */
const TURNED_AWAY = [307, 308, 400, 401, 403, 405, 406, 407, 411, 413, 414, 415, 421, 429, 431];
const NEVER_CONNECTED = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$|CERT|^UNABLE_TO_VERIFY/;

/** To a request in a session, HTTP 404 means that the session has ended. */
export class NotFound extends NotAppliedError {}

export const connectionLost = (): Error => new Error("The connection to the server was lost before it replied.");

export const sessionExpired = (): Error =>
  new NotAppliedError(
    "The server has ended this session, and did not take the request. Send it again: it will go to a new session, which has nothing of the old one's state.",
  );

/** The HTTP status behind an error of the SDK's client. */
function statusOf(thrown: unknown): number | undefined {
  const { name, data } = fieldsOf(thrown);
  const { status } = fieldsOf(data);
  return name === "InsufficientScopeError" ? 403 : typeof status === "number" ? status : undefined;
}

/** Why a request got no response. The client's own message quotes the server's, which may quote a header. */
export function failureOf(thrown: unknown): Error {
  const status = statusOf(thrown);
  if (status === 401 || status === 403) {
    return new NotAppliedError(
      `The server refused the credentials (HTTP ${status}). Renew them, and restart the proxy.`,
    );
  }
  if (status === 404) return new NotFound("The server did not take the request (HTTP 404). Check its URL.");
  if (status !== undefined) {
    return TURNED_AWAY.includes(status)
      ? new NotAppliedError(`The server did not take the request (HTTP ${status}).`)
      : new Error(`The server answered with HTTP ${status}, and not with a result.`);
  }
  const { code, syscall } = fieldsOf(fieldsOf(thrown).cause);
  if (syscall === "connect" || NEVER_CONNECTED.test(String(code))) {
    return new NotAppliedError(`The server cannot be reached (${code}). Check its URL, and that it is up.`);
  }
  if (thrown instanceof RangeError) return thrown;
  return thrown instanceof TypeError ? connectionLost() : new Error("The server's answer is not an MCP message.");
}
