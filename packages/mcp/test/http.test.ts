import { once } from "node:events";
import { createServer } from "node:http";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { expect, it, onTestFinished } from "vitest";
import { mcpGuard } from "../src/index.ts";
import { textOf, until } from "./scene.ts";
import { shop } from "./shop.ts";

it("replays over stateless HTTP the reply of a request whose connection dropped", async () => {
  const { store, makeServer, holdReplies, release, refunds, aborted } = shop();
  const guard = mcpGuard({ name: "shop", store });
  let open = 0;
  const http = createServer(async (request, response) => {
    if (request.method !== "POST") return void response.writeHead(405).end();
    const server = makeServer();
    const transport = guard.wrap(new StreamableHTTPServerTransport({ sessionIdGenerator: undefined }));
    open++;
    response.on("close", () => {
      open--;
      void server.close();
    });
    await server.connect(transport);
    await transport.handleRequest(request, response);
  }).listen(0, "127.0.0.1");
  await once(http, "listening");
  onTestFinished(() => http.close().closeAllConnections());

  async function connect() {
    const client = new Client({ name: "host", version: "1.0.0" });
    await client.connect(new StreamableHTTPClientTransport(new URL(`http://127.0.0.1:${http.address().port}`)));
    onTestFinished(() => client.close());
    return { client, refund: () => client.callTool({ name: "refund", arguments: { order: "A" } }) };
  }

  const first = await connect();
  holdReplies();
  first.refund().catch(() => {});
  await until(() => expect(refunds).toHaveLength(1));
  await first.client.close();
  await until(() => expect(open).toBe(0));
  release();
  await guard.drain();

  const { refund } = await connect();
  expect(textOf(await refund())).toMatch(/^refund 1\nOnceward/);
  expect([textOf(await refund()), textOf(await refund()), aborted]).toEqual(["refund 2", "refund 3", []]);
});
