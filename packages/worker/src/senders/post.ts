import { SECOND } from "../backoff.ts";
import type { Rule } from "../check-options.ts";
import { hashOf } from "../hash.ts";

export const HTTP_TIMEOUT_MS = 15 * SECOND;

export const HTTP_URL: Rule = [
  "an http or https URL with no user name or password",
  (value) => {
    if (!URL.canParse(String(value))) return false;
    const { protocol, username, password } = new URL(String(value));
    return ["http:", "https:"].includes(protocol) && username + password === "";
  },
];

/** Tells receivers apart without showing their URLs. */
export const nameFor = (kind: string, url: string | URL) => `${kind}-${hashOf(new URL(url).href).slice(0, 8)}`;

/** Posts JSON. Its errors hold nothing of the URL, the request or the answer's body: any of them may be a secret. */
export async function post(
  url: string | URL,
  body: string,
  headers: Record<string, string>,
  signal: AbortSignal,
): Promise<void> {
  let response: Response;
  try {
    response = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body,
      redirect: "manual",
      signal,
    });
  } catch (error) {
    const code = (error as { cause?: { code?: string } }).cause?.code;
    throw new Error(`the receiver could not be reached${code ? ` (${code})` : ""}`);
  }
  await response.body?.cancel().catch(() => {});
  if (response.ok) return;
  const isRedirect = response.status >= 300 && response.status < 400;
  const error = new Error(
    `the receiver answered ${response.status}${isRedirect ? ", and no redirect is followed" : ""}`,
  );
  throw Object.assign(error, { retryAfterMs: retryAfterMs(response.headers.get("retry-after")) });
}

/** The header holds either seconds or a date. */
function retryAfterMs(header: string | null): number | undefined {
  if (!header) return undefined;
  const ms = Number.isNaN(Number(header)) ? Date.parse(header) - Date.now() : Number(header) * SECOND;
  return ms > 0 ? ms : undefined;
}
