import type { KeyObject } from "node:crypto";
import { OncewardError, type Runtime } from "@onceward/core";

/** `approve` lets a person approve, deny and edit. `resolve` lets them resolve and cancel. Each includes `view`. */
export type Role = "view" | "approve" | "resolve";

/** A person whom the host has signed in. */
export interface Identity {
  /** Their name in the record, and in policy's `approvers`. It must not be one that they can choose. */
  actor: string;
  /** Signed into their decisions, for policy's `{ group }` approvers. Default: none. */
  groups?: readonly string[];
  /** Whose runs they may see and act on. */
  tenants: readonly string[] | "all";
  /** With none, they see nothing. */
  roles: readonly Role[];
}

/** The key with which the console signs decisions. It never reaches a browser. */
export interface ConsoleSigner {
  /** The key's name among the `issuers` of `ed25519Authenticator`. Leave it out if the key is the only user's own. */
  issuer?: string;
  /** An Ed25519 private key, or its PEM text. */
  privateKey: KeyObject | string;
  /** Set it if the workers may not know this key, although `runtime` does. The page then warns approvers. */
  unchecked?: boolean;
}

/** The options of {@link createConsole}. */
export interface ConsoleOptions {
  /** The console never starts a tool. To take decisions, the runtime's authenticator must know `signer`. */
  runtime: Runtime;
  /** Who sent this request, or nothing if nobody is signed in. It is asked for each request that reads or writes. */
  identify(request: Request): Identity | null | undefined | Promise<Identity | null | undefined>;
  /** Without it, nobody can approve or deny. */
  signer?: ConsoleSigner;
  /** Where to send someone who is not signed in. The page adds `returnTo`, the path and query that they asked for. */
  signInUrl?: string;
  /** Where the page's "Sign out" button sends a POST. */
  signOutUrl?: string;
  /** Gets each unexpected failure, of which a browser is told no details. Default: `console.error`. */
  onError?(error: unknown): void;
}

const OPTIONS = ["runtime", "identify", "signer", "signInUrl", "signOutUrl", "onError"];

export function checkOptions(options: ConsoleOptions): void {
  const problem = problemWith(options);
  if (problem) throw new OncewardError("invalid-config", `createConsole ${problem}.`);
}

function problemWith(options: ConsoleOptions): string | undefined {
  if (typeof options?.identify !== "function") return "needs `identify`, a function from a request to its user";
  if (!options.runtime) return "needs `runtime`, from createRuntime";
  const unknown = Object.keys(options).find((name) => !OPTIONS.includes(name));
  if (unknown) return `has no option \`${unknown}\`. It takes ${OPTIONS.join(", ")}`;
  if (options.signer && !options.signer.privateKey) return "got a `signer` with no `privateKey`. Give the key itself";
  for (const name of ["signInUrl", "signOutUrl"] as const) {
    if (options[name] !== undefined && typeof options[name] !== "string") return `takes \`${name}\` as text`;
  }
  return undefined;
}
