// Installs the workspace, then runs one of the root's scripts.
import { install, pnpm } from "./pnpm.mjs";

install();
pnpm(["run", ...process.argv.slice(2)]);
