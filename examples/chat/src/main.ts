// Builds the page, and starts the server and the worker. It starts either again if it is killed.
import { fork } from "node:child_process";
import { join } from "node:path";
import { build } from "esbuild";
import { dataFile, prepareDataFolder } from "./data-folder.ts";

const PORT = process.env.PORT ?? "3000";

function keepRunning(role: "server" | "worker"): void {
  const child = fork(join(import.meta.dirname, `${role}.ts`), { env: { ...process.env, PORT, ROLE: role } });
  child.once("exit", (code, signal) => {
    // One that failed by itself, as on a port that is taken, would only fail again.
    if (signal !== "SIGKILL") process.exit(code ?? 1);
    console.log(`The ${role} was killed.`);
    keepRunning(role);
  });
}

prepareDataFolder();
await build({
  entryPoints: [join(import.meta.dirname, "page/main.tsx")],
  outfile: dataFile("page.js"),
  bundle: true,
  minify: true,
});
keepRunning("server");
keepRunning("worker");
