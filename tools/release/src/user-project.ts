import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { run } from "./run.ts";
import { ROOT } from "./workspace.ts";

const USERS_OWN_SETTINGS = /^npm_config_(registry|cache|userconfig|cafile|(https_|no)?proxy)$/i;

/** This environment, without pnpm, the workspace's programs, or what a package manager sets for its scripts. */
export function usersEnvironment(): NodeJS.ProcessEnv {
  const kept = Object.entries(process.env).filter(
    ([name]) => !/^(p?npm_|NODE_PATH$|INIT_CWD$)/i.test(name) || USERS_OWN_SETTINGS.test(name),
  );
  const folders = (process.env.PATH ?? "").split(delimiter).filter((folder) => !folder.includes("node_modules"));
  return { ...Object.fromEntries(kept), PATH: folders.join(delimiter) };
}

/** The first TypeScript block of the root README, which is a whole program. */
export function readmeExample(): string {
  const code = /^```ts\r?\n(.*?)^```/ms.exec(readFileSync(join(ROOT, "README.md"), "utf8"))?.[1];
  if (!code) throw new Error("README.md has no ```ts block.");
  return code;
}

/** A new project of someone who has only Node and npm. */
export class UserProject {
  readonly path: string;

  constructor(path: string) {
    this.path = path;
    mkdirSync(path, { recursive: true });
    this.write("package.json", JSON.stringify({ private: true, type: "module" }));
  }

  write(file: string, text: string): void {
    writeFileSync(join(this.path, file), text);
  }

  run(command: string, ...args: string[]): Promise<string> {
    // With an older npm, a git install runs better-sqlite3's script whatever it is told. It must download nothing.
    return run(command, args, this.path, { ...usersEnvironment(), npm_config_build_from_source: "true" });
  }

  install(...args: string[]): Promise<string> {
    return this.run("npm", "install", "--no-audit", "--no-fund", ...args);
  }

  onceward(...args: string[]): Promise<string> {
    return this.run(join(this.path, "node_modules/.bin/onceward"), ...args);
  }

  /** Puts the workspace's better-sqlite3 where npm puts its own, which would take minutes to compile. */
  borrowSqliteDriver(): void {
    const compiled = join(ROOT, "packages/store-sqlite/node_modules/better-sqlite3");
    const own = join(this.path, "node_modules/better-sqlite3");
    rmSync(own, { recursive: true, force: true });
    if (existsSync(compiled)) symlinkSync(realpathSync(compiled), own);
  }

  /** Writes `<name>.ts`, and compiles it to `<name>.js`: strictly, under NodeNext, with every declaration checked. */
  async compile(name: string, code: string): Promise<void> {
    this.write(`${name}.ts`, code);
    const options = ["--strict", "--module", "NodeNext", "--lib", "ES2023", "--skipDefaultLibCheck"];
    const types = ["--types", "node", "--typeRoots", join(ROOT, "node_modules/@types")];
    await this.run(process.execPath, join(ROOT, "node_modules/typescript/bin/tsc"), ...options, ...types, `${name}.ts`);
  }
}
