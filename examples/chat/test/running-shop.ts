import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { freePort } from "@onceward-dev/services";
import { vi } from "vitest";

export const eventually = (check) => vi.waitFor(check, { timeout: 90_000, interval: 100 });

/** The example as `npm start` runs it, on the scripted model, with a data folder of its own. */
export async function startShop() {
  const folder = mkdtempSync(join(tmpdir(), "onceward-chat-"));
  const port = await freePort();
  const env = { ...process.env, DATA: folder, PORT: String(port), OPENAI_API_KEY: "" };
  const main = spawn(process.execPath, [join(import.meta.dirname, "../src/main.ts")], {
    env,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const pids = {};
  let errors = "";
  main.stderr.on("data", (text) => (errors += text));
  createInterface(main.stdout).on("line", (line) => {
    const [, role, pid] = line.match(/^The (\w+) is process (\d+)/) ?? [];
    if (role) pids[role] = Number(pid);
  });
  const isUp = (role) => eventually(() => pids[role] ?? Promise.reject(new Error(`The ${role} is not up. ${errors}`)));
  await Promise.all([isUp("server"), isUp("worker")]);

  function linesOf(name) {
    const text = existsSync(join(folder, name)) ? readFileSync(join(folder, name), "utf8") : "";
    return text.split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));
  }

  return {
    url: `http://127.0.0.1:${port}`,
    notices: () => linesOf("notices.jsonl"),
    paidOn: (order) =>
      linesOf("ledger.jsonl")
        .filter((payment) => payment.order === order)
        .map(({ dollars, paidBy }) => `$${dollars} by the ${paidBy}`),
    /** The payment provider pays, and does not answer until `release`. */
    hold: () => writeFileSync(join(folder, "hold"), ""),
    release: () => rmSync(join(folder, "hold"), { force: true }),
    /** Kills the process, and waits for the one that takes its place. */
    async kill(role) {
      process.kill(pids[role], "SIGKILL");
      pids[role] = undefined;
      await isUp(role);
    },
    async stop() {
      // Its children end when it does, and "close" waits for the pipes that they share.
      const closed = once(main, "close");
      main.kill();
      await closed;
      rmSync(folder, { recursive: true });
    },
  };
}
