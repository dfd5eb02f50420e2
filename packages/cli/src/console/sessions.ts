import { randomBytes } from "node:crypto";
import type { Identity } from "@onceward/console";

/** A person's groups are read when they sign in, so this is how long one who has left a group keeps its role. */
export const SESSION_SECONDS = 3_600;
const MAX_SESSIONS = 10_000;

/** Who is signed in. It is kept here, as a long list of groups would not fit a cookie and signing out must be final. */
export class Sessions {
  readonly #byId = new Map<string, { identity: Identity; expiresAt: number }>();

  /** Returns the session's secret id. */
  open(identity: Identity): string {
    const now = Date.now();
    // Oldest first, and all last equally long.
    for (const [id, { expiresAt }] of this.#byId) {
      if (expiresAt > now && this.#byId.size < MAX_SESSIONS) break;
      this.#byId.delete(id);
    }
    const id = randomBytes(32).toString("base64url");
    this.#byId.set(id, { identity, expiresAt: now + SESSION_SECONDS * 1_000 });
    return id;
  }

  find(id = ""): Identity | undefined {
    const session = this.#byId.get(id);
    return session && session.expiresAt > Date.now() ? session.identity : undefined;
  }

  close(id = ""): void {
    this.#byId.delete(id);
  }
}
