import { once } from "node:events";
import { chown, writeFile } from "node:fs/promises";
import { connect } from "node:net";
import { join } from "node:path";
import { HOST } from "./ports.ts";
import { program } from "./programs.ts";
import { type OwnServer, type Service, spawnServer, unprivileged } from "./server.ts";

/** A new PgBouncer in transaction mode, with `poolSize` connections to the server. `url` is the server's, through it. */
export async function spawnPgBouncer(postgres: Service, { poolSize = 4 } = {}): Promise<OwnServer> {
  const user = unprivileged();
  const { username, password } = new URL(postgres.url);
  const config = (port: number) => `[databases]
* = host=${postgres.host} port=${postgres.port}

[pgbouncer]
listen_addr = ${HOST}
listen_port = ${port}
unix_socket_dir =
auth_type = trust
auth_file = users.txt
pool_mode = transaction
default_pool_size = ${poolSize}
server_round_robin = 1
`;
  return spawnServer({
    command: await program("pgbouncer"),
    user,
    async prepare(folder, port) {
      if (user) await chown(folder, user.uid, user.gid);
      await writeFile(join(folder, "pgbouncer.ini"), config(port));
      await writeFile(
        join(folder, "users.txt"),
        `"${decodeURIComponent(username)}" "${decodeURIComponent(password)}"\n`,
      );
    },
    args: () => ["pgbouncer.ini"],
    url: (port) => Object.assign(new URL(postgres.url), { host: `${HOST}:${port}` }).href,
    async isReady(port) {
      const socket = connect(port, HOST);
      await once(socket, "connect").finally(() => socket.destroy());
      return true;
    },
  });
}
