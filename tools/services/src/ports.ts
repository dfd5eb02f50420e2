import { randomInt } from "node:crypto";
import { createServer } from "node:net";

export const HOST = "127.0.0.1";

/**
 * A free loopback port. It lies below the range that outgoing connections use, so none takes it while its server is
 * down, and so does the port 10,000 above it, which a Redis Cluster node also needs.
 */
export async function freePort(): Promise<number> {
  for (let tries = 0; tries < 100; tries++) {
    const port = randomInt(10_000, 20_000);
    const free = await new Promise<boolean>((resolve) => {
      const probe = createServer().once("error", () => resolve(false));
      probe.listen(port, HOST, () => probe.close(() => resolve(true)));
    });
    if (free) return port;
  }
  throw new Error("No loopback port between 10000 and 20000 is free.");
}
