import { OncewardError } from "@onceward/core";

export function badUrl(problem: string): OncewardError {
  return new OncewardError("invalid-config", `The store's URL ${problem}.`);
}

/** Refuses a parameter that is not known, since a misspelt `prefix` would show an empty store. */
export function parseStoreUrl(address: string, parameters: readonly string[]): URL {
  const url = URL.parse(address);
  if (!url?.hostname || url.hash !== "" || url.pathname.includes("@")) {
    throw badUrl("does not parse. Check its host and port, and percent-encode any of / ? # % in a password");
  }
  if ([...url.searchParams.keys()].some((name) => !parameters.includes(name))) {
    throw badUrl(`has an unknown parameter. It takes: ${parameters.join(", ")}`);
  }
  return url;
}

export function booleanParameter(url: URL, name: string): boolean {
  const value = url.searchParams.get(name) ?? "false";
  if (value !== "true" && value !== "false") throw badUrl(`must set ${name} to true or false`);
  return value === "true";
}
