import { OncewardError, type PolicyRequest } from "@onceward/core";

/** Where OPA is, and what to ask it. */
export interface OpaPolicyOptions {
  /** OPA's base address, such as "http://127.0.0.1:8181". It may end in a path, if a proxy needs one. */
  url: string | URL;
  /** The rule, with slashes: "shop/refunds/decision" for the rule `decision` in `package shop.refunds`. */
  path: string;
  /** Sent as a bearer token. */
  token?: string;
  /** Sent with every request. Like the token, their values never appear in an error. */
  headers?: Record<string, string>;
  /** Replaces the global `fetch`, for a private CA, a client certificate or a token that rotates. */
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
  /** The deadline for a whole answer. Default 2 seconds. Keep it below the runtime's `limits.portTimeoutMs`. */
  timeoutMs?: number;
  /** What OPA gets as `input.args`, in place of all the arguments. OPA's decision log keeps what it is sent. */
  args?: (request: PolicyRequest) => unknown;
  /**
   * Whether a built-in that fails inside the rule, such as `http.send`, denies as `retryable`. With `false` OPA takes it
   * for undefined, and a rule such as `allow if not flagged` then allows. Default `true`.
   */
  strictBuiltinErrors?: boolean;
  /** Recorded with each decision. Default "opa:" and the path. */
  policyId?: string;
  /** Recorded with each decision, as a semantic version. Default "0.0.0". */
  policyVersion?: string;
}

/** The options about HTTP, checked. */
export interface Endpoint {
  url: string;
  /** Of the rule, with no slash at either end. */
  path: string;
  headers: Record<string, string>;
  secrets: string[];
  fetch: NonNullable<OpaPolicyOptions["fetch"]>;
  timeoutMs: number;
}

const MAX_TIMEOUT_MS = 600_000;
const OPTIONS = [
  "url",
  "path",
  "token",
  "headers",
  "fetch",
  "timeoutMs",
  "args",
  "strictBuiltinErrors",
  "policyId",
  "policyVersion",
];

// No message here repeats an address or a header, as either may hold a secret.
const invalid = (advice: string) => new OncewardError("invalid-config", `opaPolicy: ${advice}`);

export function endpointOf(options: OpaPolicyOptions): Endpoint {
  const base = baseUrl(options?.url);
  const path = rulePath(options.path);
  // A misspelt `args` would send OPA the very arguments that it was meant to withhold.
  const misspelt = Object.keys(options).find((name) => !OPTIONS.includes(name));
  if (misspelt !== undefined) throw invalid(`\`${misspelt}\` is not an option. Check its spelling.`);
  const { timeoutMs = 2_000, strictBuiltinErrors = true, policyId } = options;
  if (typeof strictBuiltinErrors !== "boolean") throw invalid("`strictBuiltinErrors` must be true or false.");
  if (policyId !== undefined && (typeof policyId !== "string" || policyId === "")) {
    throw invalid("`policyId` must be text that is not empty, or be left out.");
  }
  if (!(Number.isFinite(timeoutMs) && timeoutMs > 0 && timeoutMs <= MAX_TIMEOUT_MS)) {
    throw invalid(`\`timeoutMs\` must be a number above 0 and at most ${MAX_TIMEOUT_MS}.`);
  }
  for (const hook of ["fetch", "args"] as const) {
    if (options[hook] !== undefined && typeof options[hook] !== "function")
      throw invalid(`\`${hook}\` must be a function.`);
  }
  const given = headersOf(options);
  return {
    url: `${base}/v1/data/${path}?provenance=true${strictBuiltinErrors ? "&strict-builtin-errors=true" : ""}`,
    path,
    headers: { ...given, "content-type": "application/json" },
    // Any word may be a credential, as in a list of cookies. Longest first, as one may hold another.
    secrets: Object.values(given)
      .flatMap((value) => value.replace(/^(Bearer|Basic) /i, "").match(/[^\s;,]+/g) ?? [])
      .sort((a, b) => b.length - a.length),
    fetch: options.fetch ?? ((url, init) => fetch(url, init)),
    timeoutMs,
  };
}

function baseUrl(given: string | URL): string {
  const url = URL.parse(String(given));
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    throw invalid('`url` must be an http or https address, such as "http://127.0.0.1:8181".');
  }
  if (url.username || url.password || url.search) {
    throw invalid("`url` must hold no credentials and no query. Use `token` or `headers`.");
  }
  if (/\/v1\/data(\/|$)/.test(url.pathname)) throw invalid("end `url` before /v1/data, and give the rule as `path`.");
  return url.origin + url.pathname.replace(/\/$/, "");
}

function rulePath(given: string): string {
  const path = typeof given === "string" ? given.replace(/^\/|\/$/g, "") : "";
  if (/^[\w-]+(\/[\w-]+)*$/.test(path) && !path.startsWith("v1/data/")) return path;
  throw invalid('`path` must name a rule with slashes: "shop/refunds/decision" for data.shop.refunds.decision.');
}

function headersOf({ token, headers }: OpaPolicyOptions): Record<string, string> {
  if (token !== undefined && (typeof token !== "string" || token.trim() === "")) {
    throw invalid("`token` must be text that is not empty, or be left out.");
  }
  try {
    const all = new Headers(headers);
    if (token) all.set("authorization", `Bearer ${token.trim()}`);
    return Object.fromEntries(all);
  } catch {
    throw invalid("`token` or one of `headers` has a character that HTTP does not allow.");
  }
}
