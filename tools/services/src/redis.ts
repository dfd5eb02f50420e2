import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { connect } from "node:net";
import { join } from "node:path";
import { givenService } from "./address.ts";
import { HOST } from "./ports.ts";
import { program } from "./programs.ts";
import { type OwnServer, type Service, spawnServer } from "./server.ts";

/** The Redis that the environment names, else a new one without persistence. */
export async function startRedis(): Promise<Service> {
  return givenService("redis-service") ?? spawnRedis();
}

/** A new redis-server. `config` is the text of its configuration file, which Sentinel needs and rewrites. */
export async function spawnRedis({ args = [], config = 'save ""' }: { args?: string[]; config?: string } = {}) {
  const server: OwnServer = await spawnServer({
    command: await program("redis-server"),
    prepare: (folder) => writeFile(join(folder, "redis.conf"), `${config}\n`),
    args: (port) => ["redis.conf", "--bind", HOST, "--port", String(port), ...args],
    url: (port) => `redis://${HOST}:${port}`,
    isReady: answersPing,
  });
  return server;
}

async function answersPing(port: number): Promise<boolean> {
  const socket = connect(port, HOST);
  try {
    socket.write("PING\r\n");
    const [reply] = await once(socket, "data", { signal: AbortSignal.timeout(2_000) });
    return !String(reply).startsWith("-LOADING");
  } finally {
    socket.destroy();
  }
}
