import {
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "tsdown";
import type { Core } from "../releases.ts";
import type { Mutation } from "./mutation.ts";

const CORE = fileURLToPath(new URL("../../../../packages/core", import.meta.url));

const SOURCE = join(CORE, "src");

const sourceOf = (file: string) => (existsSync(join(SOURCE, file)) ? readFileSync(join(SOURCE, file), "utf8") : "");

/** The files of core that a mutation changes, with their new text. Throws if the source has moved on without it. */
export function mutatedFiles({ rule, edits }: Mutation): Map<string, string> {
  const files = new Map<string, string>();
  for (const [file, from, to] of edits) {
    const parts = (files.get(file) ?? sourceOf(file)).split(from);
    if (parts.length !== 2) {
      const found = `${file} has ${parts.length - 1} of ${JSON.stringify(from)}`;
      throw new Error(`Update the mutation "${rule}": ${found}. That is now in ${filesWith(from) || "no file"}.`);
    }
    files.set(file, parts.join(to));
  }
  return files;
}

function filesWith(text: string): string {
  const files = readdirSync(SOURCE, { recursive: true, encoding: "utf8" });
  return files.filter((file) => file.endsWith(".ts") && sourceOf(file).includes(text)).join(", ");
}

/** What is wrong with each of these mutations that no longer fits core's source. */
export function misfits(mutations: Mutation[]): string[] {
  return mutations.flatMap((mutation) => {
    try {
      mutatedFiles(mutation);
      return [];
    } catch (error) {
      return (error as Error).message;
    }
  });
}

/** Builds a scratch copy of core with the mutation in it. */
export async function loadMutant(mutation: Mutation): Promise<Core> {
  const folder = mkdtempSync(join(tmpdir(), "onceward-mutant-"));
  try {
    cpSync(SOURCE, folder, { recursive: true });
    symlinkSync(join(CORE, "node_modules"), join(folder, "node_modules"));
    for (const [file, text] of mutatedFiles(mutation)) writeFileSync(join(folder, file), text);
    writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
    writeFileSync(join(folder, "all.ts"), 'export * from "./index.ts";\nexport * from "./adapter.ts";\n');
    await build({ cwd: folder, entry: "all.ts", config: false, dts: false, fixedExtension: true, logLevel: "silent" });
    return await import(pathToFileURL(join(folder, "dist/all.mjs")).href);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
