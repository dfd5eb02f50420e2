import { execFile } from "node:child_process";
import { chown } from "node:fs/promises";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { HOST } from "./ports.ts";
import { program } from "./programs.ts";
import { type OwnServer, spawnServer } from "./server.ts";

const NOBODY = { uid: 65_534, gid: 65_534 };

/** A new PostgreSQL with its default durability, whose user "postgres" needs no password. */
export async function spawnPostgres({ args = [] }: { args?: string[] } = {}): Promise<OwnServer> {
  const command = await program("postgres");
  // PostgreSQL refuses to run as root.
  const user = process.getuid?.() === 0 ? NOBODY : undefined;
  const runBeside = (name: string, toolArgs: string[], cwd = "/") =>
    promisify(execFile)(join(dirname(command), name), toolArgs, { cwd, timeout: 90_000, ...user });
  return spawnServer({
    command,
    user,
    async prepare(folder) {
      if (user) await chown(folder, user.uid, user.gid);
      await runBeside("initdb", ["-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale"], folder);
    },
    args: (port) => ["-D", "data", "-h", HOST, "-p", String(port), "-k", "", ...args],
    url: (port) => `postgresql://postgres@${HOST}:${port}/postgres`,
    isReady: (port) => runBeside("pg_isready", ["-h", HOST, "-p", String(port), "-U", "postgres"]).then(() => true),
  });
}
