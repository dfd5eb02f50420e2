// Fills bundle/ when npm installs this repository into another project. Work in the repository itself needs none of it.
import { realpathSync } from "node:fs";
import { join, sep } from "node:path";
import { install, pnpm, root } from "./pnpm.mjs";

const { npm_config_local_prefix: project, npm_config_cache: cache } = process.env;
/** @type {(path: string, folder: string) => boolean} */
const isWithin = (path, folder) => join(realpathSync(path), sep).startsWith(join(realpathSync(folder), sep));

if (project && !isWithin(project, root)) {
  // npm throws away the clone that it makes of a git URL, so nothing there is worth compiling. A folder, it links to.
  const isClone = cache !== undefined && isWithin(root, cache);
  install(isClone ? ["--ignore-scripts", "--filter=onceward", "--filter=@onceward/cli..."] : []);
  pnpm(["run", "run:bundle"]);
}
