import { dirname, join } from "node:path";
import { globSync } from "tinyglobby";
import ts from "typescript";
import type { Sample } from "./samples.ts";

/** What a reader's strict project has, and no more. */
export const READER_OPTIONS: ts.CompilerOptions = {
  target: ts.ScriptTarget.ES2023,
  lib: ["lib.es2023.d.ts"],
  module: ts.ModuleKind.NodeNext,
  moduleResolution: ts.ModuleResolutionKind.NodeNext,
  types: ["node"],
  strict: true,
  noUncheckedIndexedAccess: true,
  verbatimModuleSyntax: true,
  skipLibCheck: true,
  noEmit: true,
};

/** Compiles each sample as a module of its own, all in one program. A problem names the page and its line. */
export function typeProblems(root: string, samples: Sample[]): string[] {
  const files = new Map(samples.map((sample) => [`${sample.page.path}.${sample.line}.mts`, sample]));
  const program = ts.createProgram([...files.keys()], READER_OPTIONS, hostFor(root, files));
  const diagnostics = [...program.getOptionsDiagnostics(), ...program.getGlobalDiagnostics()];
  for (const name of files.keys()) {
    const file = program.getSourceFile(name);
    diagnostics.push(...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file));
  }

  return diagnostics.map(({ file, start = 0, messageText }) => {
    const message = ts.flattenDiagnosticMessageText(messageText, "\n");
    const sample = file && files.get(file.fileName);
    if (!sample) return message;
    return `${sample.page.name}:${sample.line + 1 + file.getLineAndCharacterOfPosition(start).line}: ${message}`;
  });
}

/** A sample's imports resolve from its page's folder, or else from the first package that is or has what they name. */
function hostFor(root: string, files: Map<string, Sample>): ts.CompilerHost {
  const host = ts.createCompilerHost(READER_OPTIONS);
  const cache = ts.createModuleResolutionCache(root, host.getCanonicalFileName, READER_OPTIONS);
  const inPackages = globSync("packages/*/package.json", { cwd: root, absolute: true })
    .sort()
    .map((manifest) => join(dirname(manifest), "sample.mts"));

  host.readFile = (name) => files.get(name)?.code ?? ts.sys.readFile(name);
  host.resolveModuleNameLiterals = (literals, importer, _redirect, options, file) =>
    literals.map((literal) => {
      const mode = ts.getModeForUsageLocation(file, literal, options);
      const from = (place: string) => ts.resolveModuleName(literal.text, place, options, host, cache, undefined, mode);
      const own = from(importer);
      if (own.resolvedModule || !files.has(importer) || ts.isExternalModuleNameRelative(literal.text)) return own;
      return inPackages.map(from).find(({ resolvedModule }) => resolvedModule) ?? own;
    });
  return host;
}
