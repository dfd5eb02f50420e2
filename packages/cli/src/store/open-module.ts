import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { isOncewardError, OncewardError, type Store } from "@onceward/core";
import type { DiagnosableStore, Finding } from "@onceward/core/adapter";
import { withoutPasswords } from "../text/without-passwords.ts";

const METHODS = ["journal.append", "journal.read", "journal.list", "journal.prune", "gate.acquire", "close"];

export const isModulePath = (path: string) => /\.[cm]?[jt]s$/.test(path);

/** Runs the user's module, whose default export is a store, or a function that returns or resolves with one. */
export async function openModule(path: string): Promise<DiagnosableStore> {
  const refuse = (problem: string, cause?: unknown) =>
    new OncewardError("invalid-config", `The store's module ${path} ${problem}`, { cause });

  let store: Store & Partial<DiagnosableStore>;
  try {
    const { default: exported } = await import(pathToFileURL(resolve(path)).href);
    store = await (typeof exported === "function" ? exported() : exported);
  } catch (cause) {
    if (isOncewardError(cause)) throw cause;
    const isUncompiled = Object(cause).code === "ERR_UNKNOWN_FILE_EXTENSION";
    const advice = isUncompiled ? "Compile it to JavaScript, or use Node 22.18 or later." : "Check it and its path.";
    throw refuse(`failed (${withoutPasswords(String(cause))}). ${advice}`, cause);
  }

  const memberAt = (names: string) => names.split(".").reduce((owner, name) => Object(owner)[name], store as unknown);
  const missing = METHODS.find((names) => typeof memberAt(names) !== "function");
  if (missing) {
    throw refuse(
      `gave no store: ${missing} is missing. Make its default export a store, or a function that gives one.`,
    );
  }
  return {
    journal: store.journal,
    gate: store.gate,
    close: async () => store.close(),
    diagnose: () => store.diagnose?.() ?? probe(store),
  };
}

async function probe({ journal }: Store): Promise<Finding[]> {
  const check = "reachability";
  try {
    await journal.list({ prefix: "run/", limit: 1 });
    return [{ check, status: "ok", message: "The store answers. It has no diagnose(), so its set-up is not checked." }];
  } catch (error) {
    return [{ check, status: "error", message: withoutPasswords(String(error)) }];
  }
}
