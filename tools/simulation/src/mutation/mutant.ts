import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "tsdown";
import type { Core } from "../world/world.ts";
import type { Mutation } from "./mutations.ts";

const CORE = fileURLToPath(new URL("../../../../packages/core", import.meta.url));

/** The files of core that a mutation changes, with their new text. Throws if the source has moved on without it. */
export function mutatedFiles({ rule, edits }: Mutation): Map<string, string> {
  const files = new Map<string, string>();
  for (const [file, from, to] of edits) {
    const parts = (files.get(file) ?? readFileSync(join(CORE, "src", file), "utf8")).split(from);
    if (parts.length !== 2)
      throw new Error(`Update the mutation "${rule}": ${file} has ${parts.length - 1} of ${from}`);
    files.set(file, parts.join(to));
  }
  return files;
}

/** Builds a scratch copy of core with the mutation in it. */
export async function loadMutant(mutation: Mutation): Promise<Core> {
  const folder = mkdtempSync(join(tmpdir(), "onceward-mutant-"));
  try {
    cpSync(join(CORE, "src"), folder, { recursive: true });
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
