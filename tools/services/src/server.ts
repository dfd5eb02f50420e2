import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readFileSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { freePort, HOST } from "./ports.ts";
import { startWatchdog } from "./watchdog.ts";

const READY_TIMEOUT_MS = 90_000;
const STOP_TIMEOUT_MS = 10_000;
const PORT_TRIES = 3;

/** A running server. It may be shared with other tests, so use names of your own in it. */
export interface Service {
  url: string;
  host: string;
  port: number;
  /** Stops the server and removes its folder, if this process started it. Safe to repeat. */
  stop(): Promise<void>;
}

/** A server that belongs to the test that started it. */
export interface OwnServer extends Service {
  /** Its working folder, which also holds `server.log`. */
  folder: string;
  /** Sends SIGKILL and waits for the exit. The folder stays. */
  kill(): Promise<void>;
  /** Kills it if it runs, then starts it on the same port and folder and waits until it is ready. */
  restart(): Promise<void>;
}

interface Recipe {
  command: string;
  args(port: number): string[];
  url(port: number): string;
  /** May reject while the server is starting. */
  isReady(port: number): Promise<boolean>;
  prepare?(folder: string, port: number): Promise<void>;
  user?: { uid: number; gid: number };
  /** Its children leave its process group, and so need a SIGKILL each. */
  detachesChildren?: boolean;
  /** What `stop` sends first, to let it clean up. */
  stopSignal?: NodeJS.Signals;
}

/** Who runs a server that refuses to run as root. */
export function unprivileged(): Recipe["user"] {
  return process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : undefined;
}

export async function spawnServer(recipe: Recipe): Promise<OwnServer> {
  for (let tries = 1; ; tries++) {
    const server = await stoppedServer(recipe);
    try {
      await recipe.prepare?.(server.folder, server.port);
      await server.restart();
      return server;
    } catch (error) {
      await server.stop();
      // Another process can take a free port before the server binds it.
      if (tries === PORT_TRIES || !/already in use/i.test(String(error))) throw error;
    }
  }
}

async function stoppedServer(recipe: Recipe): Promise<OwnServer> {
  const { command, args, url, isReady, user, detachesChildren, stopSignal } = recipe;
  const port = await freePort();
  const folder = await mkdtemp(join(tmpdir(), "onceward-server-"));
  const logPath = join(folder, "server.log");
  const watchdog = startWatchdog(folder);
  let running: ChildProcess | undefined;

  async function launch() {
    const log = openSync(logPath, "a");
    const child = spawn(command, args(port), { cwd: folder, detached: true, stdio: ["ignore", log, log], ...user });
    closeSync(log);
    watchdog.watch(child.pid);
    await once(child, "spawn");
    running = child.once("exit", () => {
      running = undefined;
      watchdog.watch(undefined);
    });
    child.unref();
  }

  async function kill() {
    if (!running?.pid) return;
    const { pid } = running;
    const exited = once(running, "exit");
    running.ref();
    if (detachesChildren) await killChildren(pid);
    process.kill(-pid, "SIGKILL");
    await exited;
  }

  async function stop() {
    if (running && stopSignal) {
      running.ref();
      running.kill(stopSignal);
      await once(running, "exit", { signal: AbortSignal.timeout(STOP_TIMEOUT_MS) }).catch(() => {});
    }
    await kill();
    await watchdog.cleanUp();
  }

  async function restart() {
    await kill();
    await launch();
    const giveUpAt = Date.now() + READY_TIMEOUT_MS;
    while (running && Date.now() < giveUpAt) {
      await sleep(25);
      if ((await isReady(port).catch(() => false)) && running) return;
    }
    const problem = running ? `was not ready within ${READY_TIMEOUT_MS} ms` : "exited before it was ready";
    throw new Error(`${command} ${problem}:\n${readFileSync(logPath, "utf8").slice(-4000)}`);
  }

  return { url: url(port), host: HOST, port, folder, kill, restart, stop };
}

/** Freezes the parent, so that it neither replaces its children nor frees their ids, and waits until they are dead. */
async function killChildren(parent: number): Promise<void> {
  process.kill(parent, "SIGSTOP");
  for (let tries = 0; tries < 1_000; tries++) {
    const alive = spawnSync("ps", ["-A", "-o", "pid=,ppid=,state="], { encoding: "utf8" })
      .stdout.split("\n")
      .map((line) => line.trim().split(/\s+/))
      .filter(([, ppid, state]) => Number(ppid) === parent && !state?.startsWith("Z"));
    if (alive.length === 0) return;
    // Not `process.kill`, which throws for a child that the parent reaped before it froze.
    spawnSync("kill", ["-KILL", ...alive.map(([pid]) => String(pid))]);
    await sleep(10);
  }
}

export const httpUrl = (port: number) => `http://${HOST}:${port}`;

export async function httpStatus(url: string): Promise<number> {
  const response = await fetch(url, { signal: AbortSignal.timeout(5_000) });
  await response.arrayBuffer();
  return response.status;
}
