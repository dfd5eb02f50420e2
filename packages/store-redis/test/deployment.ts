import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { spawnRedis, startProxy } from "@onceward-dev/services";
import { Cluster, Redis } from "ioredis";
import { onTestFinished, vi } from "vitest";
import { Connection } from "../src/connection/connection.ts";
import { redlockLeases } from "../src/gate/redlock-leases.ts";
import { redisStore } from "../src/index.ts";
import { keyLayout } from "../src/key-layout.ts";

export const SYNCED = ["--appendonly", "yes", "--appendfsync", "always"];
const QUICK_SYNC = ["--repl-diskless-sync-delay", "0"];
const PATIENCE = { timeout: 60_000, interval: 50 };

const ignore = () => {};
const address = ({ host, port }) => ({ host, port });

/** Real servers, with clients and stores on them, that all end with `stop`. */
export class Deployment {
  #endings = [];

  static forThisTest() {
    const deployment = new Deployment();
    onTestFinished(() => deployment.stop());
    return deployment;
  }

  async stop() {
    for (const end of this.#endings.splice(0).reverse()) await end();
  }

  /** `admin` is a client for the test's own commands. */
  async server(args = [], config = undefined) {
    const server = await spawnRedis({ args: [...QUICK_SYNC, ...args], config });
    this.#endings.push(() => server.stop());
    return { ...server, admin: this.client(server) };
  }

  async replicaOf(master, args = []) {
    const replica = await this.server(["--replicaof", master.host, String(master.port), ...args]);
    await untilInfo(replica, "master_link_status:up");
    await untilInfo(master, `port=${replica.port},state=online`);
    return replica;
  }

  async proxy(server) {
    const proxy = await startProxy(server);
    this.#endings.push(() => proxy.stop());
    return proxy;
  }

  /** Three masters with a third of the slots each. */
  async cluster(args = []) {
    const masters = await Promise.all([0, 1, 2].map(() => this.server(["--cluster-enabled", "yes", ...args])));
    const bounds = [0, 5461, 10923, 16384];
    for (const [index, { admin }] of masters.entries()) {
      await admin.cluster("SET-CONFIG-EPOCH", index + 1);
      await admin.cluster("ADDSLOTSRANGE", bounds[index], bounds[index + 1] - 1);
    }
    for (const { admin } of masters) for (const { host, port } of masters) await admin.cluster("MEET", host, port);
    for (const { admin } of masters) await untilText(() => admin.cluster("INFO"), "cluster_state:ok");
    return masters;
  }

  /** A master, its replica, and a Sentinel that knows them as "main". */
  async sentinel() {
    const master = await this.server();
    const replica = await this.replicaOf(master);
    const config = `sentinel monitor main ${master.host} ${master.port} 1
      sentinel down-after-milliseconds main 2000
      sentinel failover-timeout main 5000`;
    const sentinel = await this.server(["--sentinel"], config);
    await untilText(() => sentinel.admin.call("SENTINEL", "REPLICAS", "main"), "master-link-status,ok");
    const connect = () =>
      this.#own(new Redis({ sentinels: [address(sentinel)], name: "main", retryStrategy: () => 50 }));
    return { master, replica, connect };
  }

  client(server, options = {}) {
    return this.#own(new Redis(server.url, { retryStrategy: () => 50, ...options }));
  }

  clusterClient(masters, options = {}) {
    return this.#own(new Cluster(masters.map(address), { slotsRefreshTimeout: 30_000, ...options }));
  }

  /** Patient and quiet, unless the test says otherwise. */
  store(options) {
    const store = redisStore({ timeoutMs: 30_000, onWarning: ignore, ...options });
    this.#endings.push(() => store.close());
    return store;
  }

  /** What lets `describeStore` race a second store on the backend that `connect` reaches, and cut it off. */
  suiteOptions(connect, options = {}) {
    return {
      checksAfter: true,
      secondInstance: async (beforeRequest) => {
        const client = await connect();
        const send = client.sendCommand.bind(client);
        client.sendCommand = (command, ...rest) => {
          if (!command.name.startsWith("eval")) return send(command, ...rest);
          beforeRequest().then(() => void send(command, ...rest), command.reject);
          return command.promise;
        };
        return this.store({ client, ...options });
      },
      leases: async () =>
        redlockLeases([{ connection: new Connection(await connect(), 30_000), admit: ignore }], keyLayout("leases")),
    };
  }

  #own(client) {
    this.#endings.push(() => client.disconnect());
    return client.on("error", ignore);
  }
}

/** Makes the README's least-privileged user on each server, and gives its credentials. */
export async function leastPrivilegedUser(servers, ...furtherRules) {
  const readme = readFileSync(new URL("../README.md", import.meta.url), "utf8");
  const password = randomUUID();
  const [username, ...rules] = readme
    .match(/^ACL SETUSER (.*)$/m)[1]
    .replace("PASSWORD", password)
    .split(" ");
  for (const { admin } of servers) await admin.acl("SETUSER", username, ...rules, ...furtherRules);
  return { username, password };
}

export function untilInfo(server, text) {
  return untilText(() => server.admin.info(), text);
}

export function untilText(ask, text) {
  return vi.waitUntil(async () => String(await ask()).includes(text), PATIENCE);
}

/** How often the server has run a command, from a script or not, since its statistics were reset. */
export async function callsOf(server, command) {
  const stats = await server.admin.info("commandstats");
  return Number(stats.match(new RegExp(`^cmdstat_${command}:calls=(\\d+)`, "m"))?.[1] ?? 0);
}
