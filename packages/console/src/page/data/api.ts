const TOKEN = "onceward.token";
const TIMEOUT_MS = 60_000;

export type Query = Record<string, string | undefined>;

/** A request that did not succeed. `status` is missing if no answer came. */
export class RequestError extends Error {
  status?: number;
  signInUrl?: string;
}

let clockLead = 0;

/** The time by the server's clock, which is the one that judges a lookup. */
export const serverNow = () => Date.now() + clockLead;

export function setServerTime(now: number): void {
  clockLead = now - Date.now();
}

/** The token of a console that serves one person, kept for this origin's other tabs. */
export function keepToken(token: string): void {
  localStorage.setItem(TOKEN, token);
}

/** Without the fields that are empty. */
export function queryText(query: Query): string {
  return String(new URLSearchParams(Object.entries(query).filter((pair): pair is [string, string] => !!pair[1])));
}

export function get<Reply>(route: string, query: Query, signal: AbortSignal): Promise<Reply> {
  return send(`${route}?${queryText(query)}`, { method: "GET" }, [signal]);
}

export function post(route: string, body: object): Promise<{ message: string }> {
  return send(route, { method: "POST", body: JSON.stringify(body) }, []);
}

async function send<Reply>(route: string, request: RequestInit, signals: AbortSignal[]): Promise<Reply> {
  const token = localStorage.getItem(TOKEN);
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  const signal = AbortSignal.any([...signals, AbortSignal.timeout(TIMEOUT_MS)]);
  const url = `${location.origin}${location.pathname.replace(/\/$/, "")}/api/${route}`;
  let response: Response;
  let reply: Reply & Partial<RequestError>;
  try {
    response = await fetch(url, { ...request, headers, signal });
    reply = await response.json();
  } catch {
    const doubt = request.method === "POST" ? " Your answer may or may not have been recorded." : "";
    throw new RequestError(`The console does not answer. Check that it is running, then reload.${doubt}`);
  }
  if (response.ok) return reply;
  // A token that is refused would hide the credentials of a host that uses this header itself.
  if (response.status === 401 && localStorage.getItem(TOKEN) === token) localStorage.removeItem(TOKEN);
  const { message, signInUrl } = reply;
  throw Object.assign(new RequestError(message), { status: response.status, signInUrl });
}
