const TOKEN = "onceward.token";
const TIMEOUT_MS = 120_000;

/** Keeps the token for this origin's other tabs, and takes it out of the address bar. */
export function adoptToken(): void {
  const token = /^#token=(.+)$/.exec(location.hash)?.[1];
  if (token === undefined) return;
  localStorage.setItem(TOKEN, token);
  history.replaceState(null, "", "#inbox");
}

export function get<Reply>(route: string, query: Record<string, string> | URLSearchParams = {}): Promise<Reply> {
  return send(`/api/${route}?${new URLSearchParams(query)}`, {});
}

export function post(route: string, body: object): Promise<{ message: string }> {
  return send(`/api/${route}`, { method: "POST", body: JSON.stringify(body) });
}

async function send<Reply>(url: string, request: RequestInit): Promise<Reply> {
  const headers = { Authorization: `Bearer ${localStorage.getItem(TOKEN)}`, "Content-Type": "application/json" };
  const response = await fetch(url, { ...request, headers, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => {
    const doubt = request.method === "POST" ? " Your answer may or may not have been recorded." : "";
    throw new Error(`The console does not answer. Check that it is still running.${doubt}`);
  });
  const reply = await response.json();
  if (response.ok) return reply;
  throw new Error(reply.message);
}
