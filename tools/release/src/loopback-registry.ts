import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { freePort } from "@onceward-dev/services";
import { UserProject } from "./user-project.ts";

// Later ones need Node 22. It is installed on demand, as it has hundreds of dependencies and nothing else uses it.
const VERDACCIO = "verdaccio@6.1.6";
const READY_TIMEOUT_MS = 90_000;

/** A new verdaccio that takes only @onceward's packages, and has no uplink to pass anything on to. */
export async function startRegistry(path: string): Promise<{ url: string; stop(): Promise<void> }> {
  const project = new UserProject(path);
  await project.install("--ignore-scripts", VERDACCIO);
  const packages = { "@onceward/*": { access: "$all", publish: "$all" } };
  project.write("config.yaml", JSON.stringify({ storage: "storage", uplinks: {}, packages, web: { enable: false } }));

  const address = `127.0.0.1:${await freePort()}`;
  const args = [join(path, "node_modules/.bin/verdaccio"), "--config", "config.yaml", "--listen", address];
  const server = spawn(process.execPath, args, { cwd: path, stdio: ["ignore", "ignore", "inherit"] });
  const exit = once(server, "exit");
  const stop = async () => {
    server.kill();
    await exit;
  };

  const url = `http://${address}/`;
  for (const giveUpAt = Date.now() + READY_TIMEOUT_MS; Date.now() < giveUpAt && server.exitCode === null; ) {
    const reply = await fetch(`${url}-/ping`, { signal: AbortSignal.timeout(5_000) }).catch(() => undefined);
    if (reply?.ok) return { url, stop };
    await sleep(250);
  }
  await stop();
  throw new Error("verdaccio did not start.");
}
