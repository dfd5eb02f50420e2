import { type EncryptionKey, OncewardError } from "@onceward/core";
import { readText } from "../text/read-text.ts";

const VARIABLE = "ONCEWARD_ENCRYPTION_KEYS";

/** The keys in the file, else those in the environment, else none. */
export async function encryptionKeys(file: string | undefined): Promise<EncryptionKey[] | undefined> {
  // The refusal of a path quotes it.
  if (file !== undefined && /:\s*[\w+/-]{43}=/.test(file)) {
    throw new OncewardError(
      "invalid-config",
      `--encryption-keys takes a file. Put the keys themselves in ${VARIABLE}.`,
    );
  }
  if (file !== undefined) return parseKeys(await readText("the encryption keys", file), file);
  const text = process.env[VARIABLE];
  // An empty variable is refused too: a secret that failed to load must not turn encryption off.
  return text === undefined ? undefined : parseKeys(text, VARIABLE);
}

/** Entries are `id:base64`, on lines of their own or between commas. A refusal never quotes one. */
function parseKeys(text: string, source: string): EncryptionKey[] {
  const refusal = (problem: string) =>
    new OncewardError("invalid-config", `${problem}. Write each key as id:base64, the newest first.`);
  const keys = text.split("\n").flatMap((line, index) =>
    line
      .replace(/#.*/, "")
      .split(",")
      .filter((entry) => entry.trim() !== "")
      .map((entry) => {
        const [, id, key] = /^\s*([\w.-]+)\s*:\s*(\S+)\s*$/.exec(entry) ?? [];
        if (id === undefined || key === undefined) throw refusal(`Line ${index + 1} of ${source} is not a key`);
        return { id, key };
      }),
  );
  if (keys.length === 0) throw refusal(`${source} holds no key`);
  return keys;
}
