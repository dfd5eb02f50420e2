import { go } from "./navigation.ts";

const RETURN_TO = "onceward.return-to";

/** Leaves for the sign-in page. The place is also kept in this tab, for a host that ignores `returnTo`. */
export function signIn(signInUrl: string): void {
  sessionStorage.setItem(RETURN_TO, location.search);
  location.assign(signInAddress(signInUrl));
}

export function signInAddress(signInUrl: string): string {
  const url = new URL(signInUrl, location.href);
  url.searchParams.set("returnTo", location.pathname + location.search);
  return url.href;
}

/** Whether this tab has just been to sign in. If that did not help, going again by itself would loop. */
export function hasTriedSignIn(): boolean {
  return sessionStorage.getItem(RETURN_TO) !== null;
}

/** Goes back to where this tab was before it signed in, unless the address already names a place. */
export function finishSignIn(): void {
  const query = sessionStorage.getItem(RETURN_TO);
  sessionStorage.removeItem(RETURN_TO);
  if (query && !location.search) go(location.pathname + query);
}

/** Afterwards the page waits to be asked before it signs in again, which the provider would do without a word. */
export async function signOut(signOutUrl: string): Promise<void> {
  const { ok } = await fetch(signOutUrl, { method: "POST" });
  if (!ok) throw new Error("The sign-out was refused.");
  sessionStorage.setItem(RETURN_TO, "");
  location.assign(location.pathname);
}
