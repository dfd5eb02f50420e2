import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Package } from "./workspace.ts";

/**
 * An environment in which `packages` can be published to one loopback registry and to no other. It inherits only the
 * PATH, so it has none of the user's settings or tokens, and that registry is also its proxy for every other host.
 */
export function confinedTo(registry: string, packages: Package[], home: string): NodeJS.ProcessEnv {
  const { hostname, host } = new URL(registry);
  if (hostname !== "127.0.0.1") throw new Error(`A rehearsal publishes only to 127.0.0.1, not to ${hostname}.`);
  const redirected = packages.find(({ manifest }) => manifest.publishConfig);
  if (redirected)
    throw new Error(`${redirected.manifest.name} has a publishConfig, which could name another registry.`);

  mkdirSync(home, { recursive: true });
  const [userconfig, globalconfig] = [join(home, ".npmrc"), join(home, "global-npmrc")];
  // npm wants some token. The registry takes one that it does not know as anonymous.
  writeFileSync(userconfig, `//${host}/:_authToken=rehearsal\n`);
  writeFileSync(globalconfig, "");
  return {
    PATH: process.env.PATH,
    HOME: home,
    CI: "true",
    DO_NOT_TRACK: "1",
    TURBO_TELEMETRY_DISABLED: "1",
    npm_config_userconfig: userconfig,
    npm_config_globalconfig: globalconfig,
    npm_config_registry: registry,
    "npm_config_@onceward:registry": registry,
    npm_config_proxy: registry,
    npm_config_https_proxy: registry,
    npm_config_noproxy: hostname,
  };
}
