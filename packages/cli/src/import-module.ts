import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { isOncewardError, OncewardError } from "@onceward/core";
import { withoutPasswords } from "./text/without-passwords.ts";

/** Runs a user's module, and hands its exports to `read`. `what` names it in a refusal, as in "The store's module". */
export async function importModule<Exports, Result>(
  what: string,
  path: string,
  read: (exports: Exports) => Result,
): Promise<Awaited<Result>> {
  try {
    return await read(await import(pathToFileURL(resolve(path)).href));
  } catch (cause) {
    if (isOncewardError(cause)) throw cause;
    const isUncompiled = Object(cause).code === "ERR_UNKNOWN_FILE_EXTENSION";
    const advice = isUncompiled ? "Compile it to JavaScript, or use Node 22.18 or later." : "Check it and its path.";
    const message = `${what} ${path} failed (${withoutPasswords(String(cause))}). ${advice}`;
    throw new OncewardError("invalid-config", message, { cause });
  }
}
