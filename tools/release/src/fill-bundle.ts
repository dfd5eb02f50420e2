// Installs the command, and the packages that it uses, into bundle/node_modules, which the root package ships.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { run } from "./run.ts";
import { scratchFolder } from "./scratch.ts";
import { usersEnvironment } from "./user-project.ts";
import { pack, ROOT, withItsNeeds } from "./workspace.ts";

const bundle = join(ROOT, "bundle");
const scratch = scratchFolder();
try {
  const tarballs = await Promise.all(withItsNeeds("@onceward/cli").map((each) => pack(each, scratch.path)));
  rmSync(join(bundle, "node_modules"), { recursive: true, force: true });
  // Left out: a store's client, which is the user's, and better-sqlite3, which must be built where it will run.
  const leaveOut = ["--legacy-peer-deps", "--omit=optional", "--ignore-scripts"];
  const quietly = ["--no-save", "--no-package-lock", "--no-audit", "--no-fund"];
  await run("npm", ["install", "--prefix", bundle, ...leaveOut, ...quietly, ...tarballs], bundle, usersEnvironment());
} finally {
  scratch.remove();
}
