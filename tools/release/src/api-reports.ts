import { readFileSync } from "node:fs";
import { join } from "node:path";
import { CompilerState, Extractor, ExtractorConfig } from "@microsoft/api-extractor";
import { run } from "./run.ts";
import { scratchFolder } from "./scratch.ts";
import { type EntryPoint, entryPoints, ROOT } from "./workspace.ts";

export const REPORTS = join(ROOT, "api");

/** The text that each file in api/ should have, by its name, going by the build. */
export async function apiReports(): Promise<Map<string, string>> {
  const scratch = scratchFolder();
  try {
    return new Map([...declarationsOf(entryPoints(), scratch.path), ["cli.txt", await helpPages()]]);
  } finally {
    scratch.remove();
  }
}

function* declarationsOf(entryPoints: EntryPoint[], folder: string): Generator<[string, string]> {
  const additionalEntryPoints = entryPoints.map(({ types }) => types);
  let compilerState: CompilerState | undefined;
  for (const entryPoint of entryPoints) {
    const config = configFor(entryPoint, folder);
    compilerState ??= CompilerState.create(config, { additionalEntryPoints });
    const { succeeded } = Extractor.invoke(config, {
      compilerState,
      localBuild: true,
      messageCallback(message) {
        message.handled = message.logLevel !== "error";
      },
    });
    // Only the declarations: the Markdown around them would be taken for a sample by the check of the docs.
    const body = /^```ts\n(.*)^```/ms.exec(readFileSync(join(folder, "report.api.md"), "utf8"))?.[1];
    if (!succeeded || !body) throw new Error(`API Extractor could not read ${entryPoint.name}.`);
    const declarations = body.replace(/^ *\/\/ .*\n| \/\*\*.*?\*\//gm, "").trim();
    yield [
      entryPoint.report,
      `// The public API of ${entryPoint.name}. Written by \`npm run api\`.\n\n${declarations}\n`,
    ];
  }
}

function configFor({ packagePath, types }: EntryPoint, folder: string): ExtractorConfig {
  const compilerOptions = { module: "NodeNext", target: "ES2023", strict: true, skipLibCheck: true, types: ["node"] };
  return ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(packagePath, "package.json"),
    configObject: {
      projectFolder: packagePath,
      mainEntryPointFilePath: types,
      newlineKind: "lf",
      compiler: { overrideTsconfig: { compilerOptions, files: [types] } },
      apiReport: {
        enabled: true,
        reportFileName: "report",
        reportFolder: folder,
        reportTempFolder: join(folder, "temp"),
        // A type that is not exported is public all the same if an export uses it.
        includeForgottenExports: true,
      },
    },
  });
}

/** The help of a command, and then of each command that it lists. */
async function helpPages(command: string[] = []): Promise<string> {
  const page = await run(process.execPath, ["packages/cli/bin/onceward.js", ...command, "--help"], ROOT, {});
  const listed = /^Commands:\n((?: .*\n)+)/m.exec(page)?.[1]?.match(/(?<=^ {2})[\w-]+/gm) ?? [];
  const below = listed.filter((name) => name !== "help").map((name) => helpPages([...command, name]));
  return [`$ ${["onceward", ...command, "--help"].join(" ")}\n${page}`, ...(await Promise.all(below))].join("\n");
}
