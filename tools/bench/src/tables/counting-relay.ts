import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";

/** A loopback relay that counts round trips: each time that a server starts to answer what a client has sent. */
export async function countingRelay(target: string) {
  const url = new URL(target);
  const upstream = { host: url.hostname, port: Number(url.port), noDelay: true };
  let roundTrips = 0;

  const relay = createServer({ noDelay: true }, (client) => {
    const server = connect(upstream);
    let asked = false;
    client.on("data", () => {
      asked = true;
    });
    server.on("data", () => {
      if (asked) roundTrips++;
      asked = false;
    });
    client.on("error", () => server.destroy()).pipe(server);
    server.on("error", () => client.destroy()).pipe(client);
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  url.host = `127.0.0.1:${(relay.address() as AddressInfo).port}`;
  return { url: url.href, roundTrips: () => roundTrips, stop: () => void relay.close() };
}
