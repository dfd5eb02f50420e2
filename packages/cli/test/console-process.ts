import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { program } from "@onceward-dev/services";
import { chromium } from "playwright-core";
import { BIN, environment } from "./command.ts";

export async function startConsole(env, args = []) {
  const child = spawn(process.execPath, [BIN, "console", ...args], { env: environment(env), stdio: "pipe" });
  const closed = once(child, "close");
  let stderr = "";
  child.stderr.on("data", (chunk) => {
    stderr += chunk;
  });
  const [url] = await Promise.race([once(createInterface(child.stdout), "line"), closed]);
  if (typeof url !== "string") throw new Error(stderr);
  const { origin, hash } = new URL(url);
  async function stop() {
    child.kill("SIGTERM");
    return (await closed)[0];
  }
  return { url, origin, token: hash.slice("#token=".length), stop };
}

export async function launchChromium() {
  return chromium.launch({
    executablePath: await program("chromium"),
    args: ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
}
