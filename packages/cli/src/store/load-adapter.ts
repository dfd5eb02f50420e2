import { OncewardError } from "@onceward/core";

/** Imports optional packages, and turns their absence into the command that installs them. */
export async function loadAdapter<Modules>(packages: string, load: () => Promise<Modules>): Promise<Modules> {
  try {
    return await load();
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== "ERR_MODULE_NOT_FOUND") throw cause;
    const advice = `This store needs its adapter. Install it beside @onceward/cli: npm install ${packages}`;
    throw new OncewardError("invalid-config", advice, { cause });
  }
}
