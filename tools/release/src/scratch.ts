import { cpSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { run } from "./run.ts";
import { ROOT } from "./workspace.ts";

const NOT_SOURCE = new Set([".git", ".npmrc", ".services", ".turbo", "dist", "node_modules"]);

/** An empty folder outside the checkout. */
export function scratchFolder(): { path: string; remove(): void } {
  const path = realpathSync(mkdtempSync(join(tmpdir(), "onceward-release-")));
  return { path, remove: () => rmSync(path, { recursive: true, force: true }) };
}

/** Makes a repository with no remote, whose one commit is the checkout as it stands. */
export async function copyCheckout(path: string): Promise<void> {
  cpSync(ROOT, path, { recursive: true, filter: (source) => source === ROOT || !NOT_SOURCE.has(basename(source)) });
  const env = { PATH: process.env.PATH };
  const git = (...args: string[]) => run("git", args, path, env);
  await git("init", "--initial-branch=main");
  await git("config", "user.name", "scratch");
  await git("config", "user.email", "scratch@localhost");
  await git("add", "--all");
  await git("commit", "--message=Copy the checkout");
}
