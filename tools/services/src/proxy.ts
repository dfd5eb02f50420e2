import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";
import { freePort, HOST } from "./ports.ts";
import type { Service } from "./server.ts";

/** A loopback TCP proxy that breaks connections on demand. `url` is the target's, with the proxy's address. */
export interface TcpProxy extends Service {
  /** Drops every open connection. */
  cut(): void;
  /** Resets each new connection, until `accept`. Open ones go on. */
  refuse(): void;
  accept(): void;
  /**
   * Forwards the next request whose bytes contain `containing` (by default, any), and drops its connection when the
   * server starts to reply. Resolves then. The text must lie within one TCP read, so keep it short.
   */
  swallowReply(containing?: string): Promise<void>;
}

interface Trap {
  containing: string;
  sprung(): void;
}

/** Starts a proxy in front of a server. */
export async function startProxy(target: Pick<Service, "url" | "host" | "port">): Promise<TcpProxy> {
  const connections = new Set<() => void>();
  const traps: Trap[] = [];
  let refusing = false;

  function relay(client: Socket) {
    if (refusing) return void client.resetAndDestroy();
    const upstream = connect({ port: target.port, host: target.host, noDelay: true });
    let trap: Trap | undefined;
    const drop = () => {
      connections.delete(drop);
      client.destroy();
      upstream.destroy();
      trap?.sprung();
    };
    connections.add(drop);
    client.on("error", drop).on("close", drop);
    upstream.on("error", drop).on("end", () => (trap ? drop() : client.end()));
    client.on("data", (bytes) => {
      const index = trap ? -1 : traps.findIndex(({ containing }) => bytes.includes(containing));
      if (index >= 0) [trap] = traps.splice(index, 1);
      upstream.write(bytes);
    });
    upstream.on("data", (bytes) => (trap ? drop() : client.write(bytes)));
  }

  function cut() {
    for (const drop of connections) drop();
  }

  const port = await freePort();
  const server = createServer({ noDelay: true }, relay).listen(port, HOST).unref();
  await once(server, "listening");
  const url = Object.assign(new URL(target.url), { host: `${HOST}:${port}` });
  return {
    url: url.href.replace(/\/$/, ""),
    host: HOST,
    port,
    cut,
    refuse() {
      refusing = true;
    },
    accept() {
      refusing = false;
    },
    swallowReply: (containing = "") => new Promise((sprung) => traps.push({ containing, sprung })),
    stop() {
      cut();
      return new Promise((resolve) => server.close(() => resolve()));
    },
  };
}
