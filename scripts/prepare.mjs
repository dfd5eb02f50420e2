// Fills bundle/ when npm packs this repository or installs it into another project. Work in it needs none of that.
import { realpathSync } from "node:fs";
import { join, sep } from "node:path";
import { install, pnpm, root } from "./pnpm.mjs";

const { npm_command: command, npm_config_local_prefix: project, npm_config_cache: cache } = process.env;
/** @type {(path: string, folder: string) => boolean} */
const isWithin = (path, folder) => join(realpathSync(path), sep).startsWith(join(realpathSync(folder), sep));

if (command === "pack" || (project && !isWithin(project, root))) {
  // npm throws away the clone that it makes of a git URL, so nothing there is worth compiling. A folder, it links to.
  const isClone = cache !== undefined && isWithin(root, cache);
  install(isClone ? ["--ignore-scripts", "--filter=onceward", "--filter=@onceward/cli..."] : []);
  pnpm(["run", "run:bundle"]);
}
