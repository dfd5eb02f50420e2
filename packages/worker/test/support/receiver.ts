import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export const SECRET = `whsec_${Buffer.from("a secret that is only for tests!").toString("base64")}`;

/** A server on loopback. `answer` returns a status and headers. While it is down it drops each connection. */
export async function startReceiver(answer = () => [200]) {
  const receiver = { requests: [], url: "", isDown: false, dropped: 0 };
  const server = createServer(async (request, response) => {
    if (receiver.isDown) {
      receiver.dropped++;
      return request.socket.destroy();
    }
    const got = { path: request.url, headers: request.headers, body: await text(request), at: Date.now() };
    receiver.requests.push(got);
    response.writeHead(...(await answer(got))).end("a body with a token in it");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  receiver.url = `http://127.0.0.1:${server.address().port}/hooks/token-in-path`;
  onTestFinished(() => server.close().closeAllConnections());
  return receiver;
}
