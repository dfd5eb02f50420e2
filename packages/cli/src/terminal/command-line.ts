import { HIDDEN_CHARACTER, visible } from "@onceward-dev/operator/text";
import type { Command } from "commander";
import { isSqlitePath } from "../store/open-store.ts";
import type { StoreOptions } from "../store/store-options.ts";
import { remark } from "./print.ts";

/** One word for a POSIX shell, with nothing hidden in it. */
export function shellWord(word: string): string {
  if (/^[\w@+:,./-]+$/.test(word)) return word;
  if (visible(word) === word) return `'${word.replaceAll("'", "'\\''")}'`;
  // Octal has a fixed length in every shell. A quote is in octal too, so a shell without $'…' still sees one word.
  const octal = (text: string) => Array.from(Buffer.from(text), (byte) => `\\${byte.toString(8).padStart(3, "0")}`);
  const escaped = (text: string) => octal(text).join("");
  return `$'${word.replace(/[\\']/g, escaped).replace(HIDDEN_CHARACTER, escaped)}'`;
}

/** A command to paste, on the store and with the keys that `from` was given. */
export function commandLine(from: Command, name: string, tenant: string, ids: string[], flags: string[] = []): string {
  const { store, encryptionKeys } = from.opts<StoreOptions>();
  const options = [...flags];
  if (isTyped(from, "store") && isSqlitePath(store)) options.push("--store", store);
  if (isTyped(from, "encryptionKeys") && encryptionKeys) options.push("--encryption-keys", encryptionKeys);
  if (tenant !== (process.env.ONCEWARD_TENANT ?? "default")) options.push("--tenant", tenant);
  const words = ids.some((id) => id.startsWith("-")) ? [...options, "--", ...ids] : [...ids, ...options];
  return ["onceward", name, ...words].map(shellWord).join(" ");
}

/** A URL may hold a password, so {@link commandLine} leaves it out. */
export function remarkOnOmittedStore(from: Command): void {
  if (!isTyped(from, "store") || isSqlitePath(from.opts<StoreOptions>().store)) return;
  remark("Add your --store to a printed command, or set ONCEWARD_STORE.");
}

function isTyped(command: Command, option: keyof StoreOptions): boolean {
  return command.getOptionValueSource(option) === "cli";
}
