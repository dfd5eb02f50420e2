import { OncewardError } from "@onceward/core";
import type { Endpoint } from "./options.ts";

export const MAX_ANSWER_BYTES = 1024 * 1024;
const MAX_DETAIL_LENGTH = 300;

/** Posts an input. Gives the text of a 200 answer, or nothing if it is too large. Anything else is thrown. */
export async function askOpa(endpoint: Endpoint, input: unknown): Promise<string | undefined> {
  const body = JSON.stringify({ input });
  const { status, text } = await exchangeInTime(endpoint, body).catch((error: Error) => {
    // `fetch` says only "fetch failed", and keeps the reason in its cause.
    const { code, message } = (error?.cause ?? error ?? {}) as NodeJS.ErrnoException;
    throw unreachable(endpoint, "gave no answer", String(message || code), "Check that it is up and reachable.");
  });
  if (status === 200) return text;
  // The error's own text is left out: it quotes the lookup's address, which may hold a key, and models read reasons.
  const builtin = /"eval_builtin_error",\s*"message":\s*"([\w.]+):/.exec(text ?? "")?.[1];
  if (builtin)
    throw unreachable(endpoint, "could not finish the rule", `${builtin} failed`, "Check what it was given or asked.");
  throw unreachable(endpoint, `answered HTTP ${status}`, text ?? "", adviceFor(status));
}

async function exchangeInTime({ url, headers, fetch, timeoutMs }: Endpoint, body: string) {
  const abort = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  // Raced as well as signalled, because a custom `fetch` may ignore the signal.
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => {
      reject(new Error(`timed out after ${timeoutMs} ms`));
      abort.abort();
    }, timeoutMs);
  });
  const exchange = async () => {
    const init = { method: "POST", headers: { ...headers }, body, redirect: "manual", signal: abort.signal } as const;
    const response = await fetch(url, init);
    return { status: response.status, text: await boundedText(response) };
  };
  return Promise.race([exchange(), late]).finally(() => clearTimeout(timer));
}

async function boundedText(response: Response): Promise<string | undefined> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of response.body ?? []) {
    bytes += chunk.length;
    if (bytes > MAX_ANSWER_BYTES) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

function adviceFor(status: number): string {
  if (status >= 300 && status < 400) return "Redirects are not followed: give the final address as `url`.";
  if (status === 401 || status === 403) return "Check `token` and `headers`.";
  if (status === 404) return "Check that `url` is OPA's base address.";
  return "Check its log.";
}

/** Carries no `cause`, which could hold the request's headers. */
function unreachable({ url, secrets }: Endpoint, what: string, detail: string, advice: string): OncewardError {
  const clean = secrets.reduce((text, secret) => text.replaceAll(secret, "[redacted]"), detail);
  const shown = clean.replace(/\s+/g, " ").trim().slice(0, MAX_DETAIL_LENGTH);
  return new OncewardError("denied", `OPA at ${new URL(url).origin} ${what}${shown && ` (${shown})`}. ${advice}`);
}
