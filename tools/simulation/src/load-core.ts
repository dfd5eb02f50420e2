import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Core } from "./releases.ts";

/** Loads the core that was built in `folder`, which holds its `package.json` and `dist/`. */
export async function loadCore(folder: string): Promise<Core> {
  const load = (entry: string) => import(pathToFileURL(join(folder, "dist", entry)).href);
  return { ...(await load("index.js")), ...(await load("adapter.js")) };
}
