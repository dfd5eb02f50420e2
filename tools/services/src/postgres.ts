import { execFile } from "node:child_process";
import { chown } from "node:fs/promises";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { givenService } from "./address.ts";
import { HOST } from "./ports.ts";
import { program } from "./programs.ts";
import { type OwnServer, type Service, spawnServer, unprivileged } from "./server.ts";

interface PostgresOptions {
  args?: string[];
  /** Makes it a read-only replica, which streams from this server. */
  replicaOf?: Service;
  /** A command that runs the server's own, as `env` or `unshare` would. */
  launcher?: string[];
}

/** The PostgreSQL that the environment names, else a new one. */
export async function startPostgres(): Promise<Service> {
  return givenService("postgres-service") ?? spawnPostgres();
}

/** A new PostgreSQL with its default durability, whose user "postgres" needs no password. */
export async function spawnPostgres({ args = [], replicaOf, launcher = [] }: PostgresOptions = {}): Promise<OwnServer> {
  const postgres = await program("postgres");
  const [command = postgres, ...firstArgs] = [...launcher, postgres];
  const user = unprivileged();
  const runBeside = (name: string, toolArgs: string[], cwd = "/") =>
    promisify(execFile)(join(dirname(postgres), name), toolArgs, { cwd, timeout: 90_000, ...user });
  return spawnServer({
    command,
    user,
    detachesChildren: true,
    // After SIGKILL its shared memory would outlive it.
    stopSignal: "SIGQUIT",
    async prepare(folder) {
      if (user) await chown(folder, user.uid, user.gid);
      const data = ["-D", "data", "--no-sync"];
      await (replicaOf
        ? runBeside("pg_basebackup", [...data, "-d", replicaOf.url, "-R", "--checkpoint=fast"], folder)
        : runBeside("initdb", [...data, "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale"], folder));
    },
    args: (port) => [...firstArgs, "-D", "data", "-h", HOST, "-p", String(port), "-k", "", ...args],
    url: (port) => `postgresql://postgres@${HOST}:${port}/postgres`,
    isReady: (port) => runBeside("pg_isready", ["-h", HOST, "-p", String(port), "-U", "postgres"]).then(() => true),
  });
}
