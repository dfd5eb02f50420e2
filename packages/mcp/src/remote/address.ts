import { OncewardError } from "@onceward/core";

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

const mistake = (message: string) => new OncewardError("invalid-config", message);

/** Checks where a server is and what it is sent. Both may hold secrets, so no message repeats either. */
export function checkAddress(given: string | URL, headers: Record<string, string>): { url: URL; headers: Headers } {
  const url = URL.canParse(String(given)) ? new URL(given) : undefined;
  if (url?.protocol !== "https:" && url?.protocol !== "http:") {
    throw mistake("The server's URL must begin with https:// or http://.");
  }
  if (url.username || url.password) {
    throw mistake("The server's URL has a user or a password in it. Send an Authorization header instead.");
  }
  if (url.protocol === "http:" && !LOOPBACK.test(url.hostname) && Object.keys(headers).length > 0) {
    throw mistake(`Headers would reach ${url.host} unencrypted. Use https://.`);
  }
  const checked = new Headers();
  for (const [index, [name, value]] of Object.entries(headers).entries()) {
    try {
      checked.set(name, value);
    } catch {
      throw mistake(`Header ${index + 1} has a character that HTTP does not allow, such as a line break. Remove it.`);
    }
  }
  return { url, headers: checked };
}
