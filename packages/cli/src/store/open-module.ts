import { OncewardError, type Store } from "@onceward/core";
import type { DiagnosableStore, Finding } from "@onceward/core/adapter";
import { importModule } from "../import-module.ts";
import { withoutPasswords } from "../text/without-passwords.ts";

type Given = Store & Partial<DiagnosableStore>;

const WHAT = "The store's module";
const METHODS = ["journal.append", "journal.read", "journal.list", "journal.prune", "gate.acquire", "close"];

export const isModulePath = (path: string) => /\.[cm]?[jt]s$/.test(path);

/** Runs the user's module, whose default export is a store, or a function that returns or resolves with one. */
export async function openModule(path: string): Promise<DiagnosableStore> {
  const store = await importModule(WHAT, path, ({ default: exported }: { default: Given | (() => Given) }) =>
    typeof exported === "function" ? exported() : exported,
  );

  const memberAt = (names: string) => names.split(".").reduce((owner, name) => Object(owner)[name], store as unknown);
  const missing = METHODS.find((names) => typeof memberAt(names) !== "function");
  if (missing) {
    throw new OncewardError(
      "invalid-config",
      `${WHAT} ${path} gave no store: ${missing} is missing. Make its default export a store, or a function that gives one.`,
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
